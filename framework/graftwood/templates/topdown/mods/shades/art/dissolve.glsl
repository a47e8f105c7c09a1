// A shade glows in the dark, and burns away as `burnt` goes from 0 to 1.
render_mode unshaded;

uniform float burnt = 0.0;
uniform vec4 ember : source_color = vec4(1.0, 0.75, 0.3, 1.0);

void fragment() {
    vec2 at = UV * 22.0;
    float grain = 0.55 + 0.2 * (sin(at.x + 2.0 * sin(at.y * 0.7)) + sin(at.y + 2.0 * sin(at.x * 0.9)));
    float left = grain - burnt;
    COLOR.rgb = mix(ember.rgb, COLOR.rgb, smoothstep(0.05, 0.15, left));
    COLOR.a *= smoothstep(0.0, 0.04, left);
}
