// For what gives light of its own: the dark does not dim it.
render_mode unshaded;

void fragment() {}
