# The workload on Godot 3. Run it with --fixed-fps 60.
extends Node2D

const Agent = preload("res://agent.gd")

var warm_up := int(OS.get_environment("WARM_UP"))
var frames := int(OS.get_environment("FRAMES"))
var player := Vector2()
var stamps := []
var cpu_at_start := 0.0


func _ready():
	var image := Image.new()
	image.create(16, 16, false, Image.FORMAT_RGBA8)
	image.fill(Color8(240, 120, 40))
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	for number in range(1, int(OS.get_environment("AGENTS")) + 1):
		var agent = Agent.new()
		agent.field = self
		agent.texture = texture
		agent.seed_value = number * 2654435761 % 2147483648
		add_child(agent)


# User and system time of all threads, which Linux counts in hundredths of a second.
func cpu_seconds() -> float:
	var file := File.new()
	file.open("/proc/self/stat", File.READ)
	var fields := file.get_line().split(") ")[1].split(" ")
	return (int(fields[11]) + int(fields[12])) / 100.0


func _process(_dt):
	var frame := stamps.size()
	stamps.append(OS.get_ticks_usec())
	player = Vector2(640 + 250 * cos(frame / 60.0), 360 + 250 * sin(frame / 60.0))
	if frame == warm_up:
		cpu_at_start = cpu_seconds()
	elif frame == warm_up + frames:
		report((cpu_seconds() - cpu_at_start) / frames)
		get_tree().quit()


func report(cpu: float):
	var wall := []
	for frame in range(warm_up, warm_up + frames):
		wall.append((stamps[frame + 1] - stamps[frame]) / 1e6)
	var total := 0.0
	for agent in get_children():
		total += agent.position.x + agent.position.y
	var version := "{major}.{minor}.{patch}".format(Engine.get_version_info())
	var checksum := total / get_child_count()
	print(to_json({"cpu": cpu, "wall": wall, "checksum": checksum, "version": version}))
