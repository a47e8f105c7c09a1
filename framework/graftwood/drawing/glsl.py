"""The GLSL of every program that draws, as text, and the reading of a compiler's complaints.

A program is put together from switches, so that a quad pays only for what it uses:

- `LINEAR`: filter the atlas, and stay half a texel inside the quad's part of it.
- `LIT`: multiply by the light map.
- `SHADED`: run a mod's `fragment()`, on a texture of its own and not the atlas.
- `MAPPED`: with `SHADED`, each corner has its own place in that texture.
- `NORMALS`: with `SHADED`, draw the way that each pixel faces, and not its colour.
- `SOFT`: a lamp's glow, less its shadows, which are blurred across its rays.
- `RELIEF`: a lamp's glow, as far as each pixel faces it.
"""

import re

TABLE_WIDTH = 256
"""Pictures in one row of the table that says where each lies in the atlas."""

_VERTEX = f"""
// Some drivers refuse a mod's uniform that has the name of one of these.
layout(location = 0) in float gw_x;
layout(location = 1) in float gw_y;
layout(location = 2) in vec4 gw_part;
layout(location = 3) in vec4 gw_color;
layout(location = 4) in float gw_picture;
layout(location = 5) in vec4 gw_upper;
layout(location = 6) in vec4 gw_lower;
layout(location = 7) in vec4 gw_lower_part;

uniform vec4 gw_setup[4];  // axes; origin and window size; tint; atlas size and "is smooth"
uniform sampler2D gw_table;
out vec2 gw_uv;
flat out vec4 gw_ink;  // if it is not flat, Mesa 22's software fast path multiplies by uv instead
#if defined(GW_LINEAR) || defined(GW_SHADED)
flat out vec4 gw_region;
flat out float gw_crisp;
#endif

void main() {{
    float x = gw_x, y = gw_y, picture = gw_picture;
    vec4 part = gw_part, color = gw_color, upper = gw_upper, lower = gw_lower;
    mat2 axes = mat2(gw_setup[0]);
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 edge = unit.y == 0. ? upper : lower;
    vec2 point = axes * (vec2(x, y) + (unit.x == 0. ? edge.xy : edge.zw)) + gw_setup[1].xy;

    int number = int(picture);
    vec4 box = texelFetch(gw_table, ivec2(number % {TABLE_WIDTH}, number / {TABLE_WIDTH}), 0);
#if defined(GW_LINEAR) || defined(GW_SHADED)
    bool crisp = fract(box.x) > 0. || gw_setup[3].y == 0.;
    gw_crisp = float(crisp);
#else
    const bool crisp = true;
#endif
    box.x = floor(box.x);

#ifndef GW_MAPPED
    // An upright quad covers whole pixels, so that its texels come out even and leave no seams.
    vec2 across = abs(axes * (upper.zw - upper.xy)), down = abs(axes * (lower.xy - upper.xy));
    vec2 skew = abs(upper.xy + lower.zw - upper.zw - lower.xy);
    if (crisp && max(max(min(across.x, across.y), min(down.x, down.y)), skew.x + skew.y) < .001)
        point = floor(point + .499);
#endif
    gl_Position = vec4((point / gw_setup[1].zw * 2. - 1.) * vec2(1., -1.), 0., 1.);

#ifdef GW_SHADED
    gw_ink = color;
#ifdef GW_MAPPED
    vec4 places = unit.y == 0. ? part : gw_lower_part;
    gw_uv = unit.x == 0. ? places.xy : places.zw;
    gw_region = vec4(0., 0., 1., 1.);
#else
    vec4 within = clamp(part, 0., 1.);
    gw_uv = mix(within.xy, within.zw, unit);
    gw_region = vec4(min(within.xy, within.zw), abs(within.zw - within.xy));
#endif
#else
    vec4 tint = color * gw_setup[2];
    gw_ink = vec4(tint.rgb, 1.) * clamp(tint.a, 0., 1.);
    vec4 texels = clamp(part, 0., 1.) * box.zwzw;
#ifdef GW_LINEAR
    vec2 middle = box.xy + (texels.xy + texels.zw) / 2.;
    vec2 reach = max(abs(texels.zw - texels.xy) / 2. - .5, 0.);
    gw_uv = box.xy + mix(texels.xy, texels.zw, unit);
    gw_region = vec4(middle - reach, middle + reach);
#else
    // Stay a hair inside the part, so that no neighbour in the atlas or the sheet bleeds in.
    vec2 inward = sign(texels.zw - texels.xy) * mix(vec2(.02), vec2(-.01), unit);
    gw_uv = (box.xy + mix(texels.xy, texels.zw, unit) + inward) / gw_setup[3].x;
#endif
#endif
}}
"""

_FRAGMENT = """
uniform vec4 gw_setup[4];
uniform sampler2D TEXTURE;
uniform sampler2D gw_light;
in vec2 gw_uv;
flat in vec4 gw_ink;
#if defined(GW_LINEAR) || defined(GW_SHADED)
flat in vec4 gw_region;
flat in float gw_crisp;
#endif
out vec4 gw_pixel;

#ifdef GW_SHADED
uniform sampler2D SCREEN_TEXTURE;
uniform vec4 gw_view[4];  // the viewport in the window; axes and origin of the way to the world;
                          // a texture's pixel; time
const float PI = 3.14159265358979, TAU = 6.28318530717959, E = 2.71828182845905;
vec2 UV, SCREEN_UV, TEXTURE_PIXEL_SIZE, SCREEN_PIXEL_SIZE, WORLD_POSITION;
vec4 COLOR, FRAGCOORD, REGION_RECT;
vec3 NORMAL_MAP;
float TIME, NORMAL_MAP_DEPTH;
void fragment();
#endif

#if defined(GW_SOFT) || defined(GW_RELIEF)
uniform sampler2D gw_shadows, gw_normals;
uniform vec4 gw_view[4];  // the lamp's source; its first and last pixel; taps and their spread
#endif

void main() {
#if defined(GW_SHADED)
    vec2 gw_point = vec2(gl_FragCoord.x, gw_setup[1].w - gl_FragCoord.y);
    FRAGCOORD = vec4(gw_point - gw_view[0].xy, 0., 1.);
    SCREEN_PIXEL_SIZE = 1. / gw_view[0].zw;
    SCREEN_UV = FRAGCOORD.xy * SCREEN_PIXEL_SIZE;
    WORLD_POSITION = mat2(gw_view[1]) * gw_point + gw_view[2].xy;
    TEXTURE_PIXEL_SIZE = gw_view[2].zw;
    TIME = gw_view[3].x;
    REGION_RECT = gw_region;
    UV = gw_uv;
#ifdef GW_MAPPED
    COLOR = texture(TEXTURE, UV) * gw_ink;
#else
    vec2 gw_rim = min(.5 / vec2(textureSize(TEXTURE, 0)), gw_region.zw / 2.);
    vec2 gw_at = clamp(UV, gw_region.xy + gw_rim, gw_region.xy + gw_region.zw - gw_rim);
    COLOR = texture(TEXTURE, gw_at) * gw_ink;
#endif
    NORMAL_MAP = vec3(.5, .5, 1.);
    NORMAL_MAP_DEPTH = 1.;
#ifdef GW_NORMALS
    // The picture's own right and down on the screen, however it is turned or mirrored.
    vec2 gw_right = vec2(dFdx(UV.x), dFdy(UV.x)), gw_down = vec2(dFdx(UV.y), dFdy(UV.y));
    gw_right = length(gw_right) > 0. ? normalize(gw_right) : vec2(1., 0.);
    gw_down = length(gw_down) > 0. ? normalize(gw_down) : vec2(0., -1.);
#endif
    fragment();
    COLOR *= gw_setup[2];
#ifdef GW_NORMALS
    vec2 gw_tilt = NORMAL_MAP.xy * 2. - 1.;
    float gw_out = sqrt(max(1. - dot(gw_tilt, gw_tilt), 0.));
    vec3 gw_normal = vec3(gw_right * gw_tilt.x - gw_down * gw_tilt.y, gw_out);
    gw_pixel = vec4(mix(vec3(0., 0., 1.), gw_normal, NORMAL_MAP_DEPTH), 1.);
#else
    gw_pixel = vec4(max(COLOR.rgb, 0.), 1.);
#endif
    gw_pixel *= clamp(COLOR.a, 0., 1.);
#elif defined(GW_LINEAR)
    vec2 at = clamp(gw_uv, gw_region.xy, gw_region.zw);
    gw_pixel = texture(TEXTURE, (gw_crisp > 0. ? floor(at) + .5 : at) / gw_setup[3].x) * gw_ink;
#else
    gw_pixel = texture(TEXTURE, gw_uv) * gw_ink;
#endif
#if defined(GW_SOFT) || defined(GW_RELIEF)
    vec3 toward = gw_view[0].xyz - vec3(gl_FragCoord.xy, 0.) * gw_view[0].w;
#endif
#ifdef GW_SOFT
    vec2 aside = vec2(-toward.y, toward.x) * gw_view[2].y;
    if (gw_view[0].w == 0.) aside /= max(length(toward.xy), 1e-9);
    float shadow = 0., taps = gw_view[2].x;
    for (float tap = -taps; tap <= taps; tap++) {
        vec2 place = clamp(gl_FragCoord.xy + aside * tap, gw_view[1].xy, gw_view[1].zw);
        shadow += texelFetch(gw_shadows, ivec2(place), 0).r;
    }
    gw_pixel *= 1. - shadow / (2. * taps + 1.);
#endif
#ifdef GW_RELIEF
    vec3 normal = texelFetch(gw_normals, ivec2(gl_FragCoord.xy), 0).xyz;
    gw_pixel *= max(dot(normal, toward), 0.) / max(length(normal) * length(toward), 1e-9);
#endif
#ifdef GW_LIT
    gw_pixel.rgb *= max(texelFetch(gw_light, ivec2(gl_FragCoord.xy), 0).rgb, 0.);
#endif
}
"""

NO_SHADER = "void fragment() {}"

_COMPLAINT = re.compile(
    r"^(?:ERROR: \w+:(\d+):|\d+:(\d+)\(\d+\): (?:preprocessor )?error:|\d+\((\d+)\) : error \w*:)"
    r"(.*)",
    re.M,
)
"""As glslang, AMD, Intel and Apple write it; as Mesa does; as NVIDIA does."""


def sources(*switches: str, code: str = "") -> tuple[str, str]:
    """The vertex and the fragment shader. With a mod's `code`, it is `SHADED`."""
    names = (*switches, "SHADED") if code else switches
    head = "#version 330 core\n" + "".join(f"#define GW_{name}\n" for name in names)
    return head + _VERTEX, f"{head}{_FRAGMENT}#line 1\n{code}\n"


def first_complaint(log: str, code: str) -> tuple[str, int | None]:
    """The first error in a compiler's log, and its line in `code` if the log gives one."""
    if found := _COMPLAINT.search(log):
        line = int(found[1] or found[2] or found[3])
        words, last = found[4].replace("'' :", ""), code.rstrip().count("\n") + 1
        return " ".join(words.split()).rstrip("."), max(1, min(line, last))
    return " ".join(log.split()).rstrip(".")[:300], None
