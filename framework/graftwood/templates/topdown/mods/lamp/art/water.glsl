// The pool. TIME is the game's, so the ripples run backwards in a rewind.
uniform vec4 deep : source_color = vec4(0.05, 0.3, 0.45, 1.0);
uniform vec4 crest : source_color = vec4(0.6, 0.95, 1.0, 1.0);

void fragment() {
    vec2 at = (UV - 0.5) * 2.0;
    float wave = sin(length(at + 0.06 * sin(at.yx * 5.0 + TIME)) * 16.0 - TIME * 2.5);
    COLOR = mix(deep, crest, 0.15 + 0.6 * smoothstep(0.3, 1.0, wave) * (1.1 - length(at)));
    COLOR.a = step(length(at), 1.0);
}
