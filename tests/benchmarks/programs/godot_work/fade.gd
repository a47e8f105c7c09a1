extends Sprite
func _ready():
	var t = Tween.new()
	add_child(t)
	t.repeat = true
	match get_index() % 4:
		0: t.interpolate_property(self, "modulate:a", 1.0, 0.2, 10.0, Tween.TRANS_QUAD, Tween.EASE_OUT)
		1: t.interpolate_property(self, "scale", scale, Vector2(2, 2), 10.0, Tween.TRANS_ELASTIC, Tween.EASE_OUT)
		2: t.interpolate_property(self, "rotation", 0.0, 6.0, 10.0, Tween.TRANS_BACK, Tween.EASE_IN)
		3: t.interpolate_property(self, "modulate", modulate, Color("#ff8040"), 10.0, Tween.TRANS_BOUNCE, Tween.EASE_IN_OUT)
	t.start()
