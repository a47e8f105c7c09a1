# The ordinary workloads on Godot 3; mods/work has the same. Run it with --fixed-fps 60.
extends Node2D
var kind := OS.get_environment("KIND")
var n := int(OS.get_environment("N"))
var frames := int(OS.get_environment("FRAMES"))
var frame := 0
var hits := 0
var checked_hits := 0
var began := 0.0
var shot := PackedScene.new()
var tex := ImageTexture.new()


# The milliseconds that all threads have run.
func cpu():
	var threads := Directory.new()
	var total := 0.0
	threads.open("/proc/self/task")
	threads.list_dir_begin(true)
	var thread := threads.get_next()
	while thread:
		var f := File.new()
		f.open("/proc/self/task/%s/schedstat" % thread, File.READ)
		total += float(f.get_line().split(" ")[0]) / 1e6
		thread = threads.get_next()
	return total


func on_hit(a):
	hits += a


func sprite():
	var s := Sprite.new()
	s.texture = tex
	return s


func box(w, h):
	var s := RectangleShape2D.new()
	s.extents = Vector2(w, h) / 2
	return s


func circle(radius):
	var s := CircleShape2D.new()
	s.radius = radius
	return s


func ramp(points):
	var s := ConvexPolygonShape2D.new()
	s.points = PoolVector2Array(points)
	return s


func shaped(node, shape):
	var c := CollisionShape2D.new()
	c.shape = shape
	node.add_child(c)
	return node


func _ready():
	var img := Image.new()
	img.create(8, 8, false, Image.FORMAT_RGBA8)
	img.fill(Color8(240, 120, 40))
	tex.create_from_image(img, 0)
	var player := Node2D.new()
	player.name = "Player"
	player.position = Vector2(640, 360)
	add_child(player)
	if kind == "spawn":
		var r = load("res://shot.gd").new()
		for c in [sprite(), Node2D.new()]:
			r.add_child(c)
			c.owner = r
		shot.pack(r)
		r.free()
		return
	if kind == "walk" or kind == "slopes":
		var ts := TileSet.new()
		ts.create_tile(0)
		ts.tile_set_texture(0, tex)
		ts.tile_add_shape(0, box(16, 16), Transform2D(0, Vector2(8, 8)))
		for id in [1, 2]:
			ts.create_tile(id)
			ts.tile_set_texture(id, tex)
			var peak := Vector2(16 if id == 1 else 0, 8)
			ts.tile_add_shape(id, ramp([Vector2(0, 16), peak, Vector2(16, 16)]), Transform2D())
		var map := TileMap.new()
		map.cell_size = Vector2(16, 16)
		map.tile_set = ts
		for y in 4 * (n / 20):
			for x in 80:
				if y % 4 == 3 or x == 0 or x == 79:
					map.set_cell(x, y, 0)
				elif kind == "slopes" and y % 4 == 2 and x % 4 in [1, 2]:
					map.set_cell(x, y, x % 4)
		add_child(map)
		for i in n:
			var b = shaped(load("res://walk.gd").new(), box(10, 14) if kind == "walk" else circle(6))
			b.position = Vector2(40 + i % 20 * 60, i / 20 * 64 + (38 if kind == "walk" else 32))
			b.way = 1.0 if i % 3 else -1.0
			b.add_child(sprite())
			add_child(b)
		return
	if kind == "bullets" or kind == "boxes":
		for i in 50:
			var b = shaped(StaticBody2D.new(), box(24, 24))
			b.position = Vector2(64 + i % 10 * 128, 72 + i / 10 * 144)
			add_child(b)
	var clips := SpriteFrames.new()
	clips.set_animation_speed("default", 10)
	for i in 4:
		clips.add_frame("default", tex)
	clips.add_animation("walk")
	clips.set_animation_speed("walk", 12.5)
	for i in 6:
		clips.add_frame("walk", tex)
	var home: Node2D = self
	if kind == "turned":
		home = Node2D.new()
		home.rotation = 0.3
		home.scale = Vector2(0.8, 0.8)
		add_child(home)
	for i in n:
		var a
		if kind == "anim" or kind == "aseprite":
			a = AnimatedSprite.new()
			a.frames = clips
			a.playing = true
			if kind == "aseprite":
				a.animation = "walk" if i % 2 else "default"
				a.speed_scale = 1 + i % 5 / 10.0
		elif kind == "bullets" or kind == "boxes":
			a = shaped(load("res://bullets.gd").new(), circle(3) if kind == "bullets" else box(8, 4))
			a.collision_layer = 2
			a.velocity = Vector2(120, 0).rotated(i)
			a.add_child(sprite())
		else:
			a = load("res://%s.gd" % ("seek" if kind == "turned" else kind)).new()
			a.texture = tex
		if kind == "seek" or kind == "turned":
			a.target = player
		a.position = Vector2(i * 37 % 1280, i * 53 % 720)
		home.add_child(a)


func _process(_dt):
	if kind == "spawn":
		for i in n / 60:
			var s = shot.instance()
			s.position = Vector2(i * 30, 100)
			add_child(s)
	frame += 1
	if frame == 22:
		began = cpu()
	if frame == 63:
		checked_hits = hits
	if frame == 22 + frames:
		var version := "{major}.{minor}.{patch}".format(Engine.get_version_info())
		print(to_json({"ms": (cpu() - began) / frames, "hits": checked_hits, "version": version}))
		get_tree().quit()
