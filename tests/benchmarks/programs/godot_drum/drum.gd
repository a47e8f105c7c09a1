# mods/drum on Godot 3. Run it with --fixed-fps 60.
extends Node2D

const COUNT = 500

var warm_up := int(OS.get_environment("WARM_UP"))
var frames := int(OS.get_environment("FRAMES"))
var bodies := []
var frame := 0
var started := 0.0


func add(body, x, y, size, radius = 0):
	var holder := CollisionShape2D.new()
	if radius:
		holder.shape = CircleShape2D.new()
		holder.shape.radius = radius
	else:
		holder.shape = RectangleShape2D.new()
		holder.shape.extents = size / 2
	body.position = Vector2(x, y)
	body.add_child(holder)
	add_child(body)
	return body


func _ready():
	var image := Image.new()
	image.create(16, 16, false, Image.FORMAT_RGBA8)
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	add(StaticBody2D.new(), 640, 750, Vector2(800, 100))
	add(StaticBody2D.new(), 290, 0, Vector2(100, 1400))
	add(StaticBody2D.new(), 990, 0, Vector2(100, 1400))
	if OS.get_environment("AREA") == "1":
		add(Area2D.new(), 640, 680, Vector2(40, 40))
	for index in range(COUNT):
		var row := index / 25
		var x := 365 + 22 * (index % 25) + row % 2 * 8
		var body = add(RigidBody2D.new(), x, 680 - 22 * row, Vector2(16, 16), 8 * (index % 2))
		var sprite := Sprite.new()
		sprite.texture = texture
		body.add_child(sprite)
		body.can_sleep = false
		bodies.append(body)


func cpu_ms() -> float:
	var stat := File.new()
	stat.open("/proc/self/stat", File.READ)
	var columns := stat.get_line().split(") ")[1].split(" ")
	return 10.0 * (int(columns[11]) + int(columns[12]))


func _physics_process(_dt):
	frame += 1
	for kick in range(5):
		bodies[(frame * 5 + kick) * 7 % COUNT].apply_central_impulse(Vector2(0, -200))
	if frame == warm_up:
		started = cpu_ms()
	elif frame == warm_up + frames:
		var height := 0.0
		for body in bodies:
			height += (700 - body.position.y) / COUNT
		print(to_json({"mean": (cpu_ms() - started) / frames, "checksum": height}))
		get_tree().quit()
