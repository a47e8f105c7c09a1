extends Sprite

var field
var seed_value: int
var goal: Vector2
var patience: float
var chasing := false
var speed := 40.0


func roll() -> float:
	seed_value = seed_value * 48271 % 2147483647
	return seed_value / 2147483647.0


func _ready():
	position = Vector2(roll() * 1280, roll() * 720)
	goal = Vector2(roll() * 1280, roll() * 720)
	patience = roll() * 3


func _process(dt):
	var here := position
	var way: Vector2 = field.player - here
	var near := way.length_squared() < 10000.0
	if near != chasing:
		chasing = near
		speed = 80.0 if near else 40.0
	patience -= dt
	if patience <= 0:
		patience = 1 + 2 * roll()
		goal = Vector2(roll() * 1280, roll() * 720)
	if not near:
		way = goal - here
	var distance := way.length()
	if distance > 1:
		position = here + way * (speed * dt / distance)
