// The wave of a flare. The keeper's animation "flare" moves `spread` from 0 to 1.
render_mode unshaded, blend_add;

uniform float spread = 0.0;
uniform vec4 tint : source_color = vec4(1.0, 0.8, 0.45, 1.0);

void fragment() {
    float from_middle = length(UV - 0.5) * 2.0;
    float inside = 1.0 - smoothstep(spread - 0.03, spread, from_middle);
    float rim = smoothstep(spread - 0.35, spread, from_middle);
    COLOR = vec4(tint.rgb, inside * (0.05 + 0.6 * rim * rim) * (1.0 - pow(spread, 4.0)));
}
