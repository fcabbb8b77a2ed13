// The curves of trp_ease, in both GLSL and C. A device's own sine and powers are too rough, and differ from the host's,
// so these are sums and products, which round the same everywhere.
#ifdef POSED

// The cosine and sine of an angle. Those of quarter turns are exact.
FUNCTION vec2 direction_of(float turns) {
    precise float quarters = floor(turns * 4.0F + 0.5F);
    precise float x = (turns * 4.0F - quarters) * 1.5707963F;
    precise float square = x * x;
    precise vec2 sum = vec2(1.0F / 40320.0F, 1.0F / 362880.0F) * square - vec2(1.0F / 720.0F, 1.0F / 5040.0F);
    sum = (sum * square + vec2(1.0F / 24.0F, 1.0F / 120.0F)) * square - vec2(0.5F, 1.0F / 6.0F);
    sum = (sum * square + 1.0F) * vec2(1.0F, x);
    precise float quadrant = quarters - 4.0F * floor(quarters * 0.25F);
    sum = quadrant == 1.0F || quadrant == 3.0F ? vec2(-sum[1], sum[0]) : sum;
    return quadrant >= 2.0F ? -sum : sum;
}

// A half to a power that is not negative.
FUNCTION float half_power(float power) {
    precise float limited = min(power, 100.0F);
    precise float whole = floor(limited + 0.5F);
    precise float x = (whole - limited) * 0.69314718F;
    precise float sum = ((x * (1.0F / 720.0F) + 1.0F / 120.0F) * x + 1.0F / 24.0F) * x + 1.0F / 6.0F;
    sum = (((sum * x + 0.5F) * x + 1.0F) * x + 1.0F) * as_float((127U - to_uint(whole)) << 23);
    return sum;
}

// Four parabolas, each a quarter as high as the next. `left` is the time that is left.
FUNCTION float bounce_in(float left) {
    precise float x = left * 2.75F;
    vec2 peak = x < 1.0F ? vec2(0.0F, 1.0F) : vec2(1.5F, 0.25F);
    peak = x < 2.0F ? peak : vec2(2.25F, 0.0625F);
    peak = x < 2.5F ? peak : vec2(2.625F, 0.015625F);
    precise float height = peak[1] - (x - peak[0]) * (x - peak[0]);
    return height;
}

// The form of a curve that starts slowly. Two of them differ when they are `paired` with their mirror image.
FUNCTION float ease_in(uint curve, float x, bool paired) {
    precise float left = 1.0F - x;
    precise float y = x * x;
    if (curve <= TRP_CURVE_QUINT) {
        y = y * (curve >= TRP_CURVE_QUART ? y : 1.0F) * ((curve & 1U) != 0U ? x : 1.0F);
    } else if (curve == TRP_CURVE_CIRC) {
        y = 1.0F - sqrt(1.0F - y);
    } else if (curve == TRP_CURVE_BACK) {
        y = y * (x - left * (paired ? 2.5949095F : 1.70158F));
    } else if (curve == TRP_CURVE_BOUNCE) {
        y = bounce_in(left);
    } else {
        precise float turns = curve == TRP_CURVE_SINE ? x * 0.25F : left * (paired ? 10.0F / 4.5F : 10.0F / 3.0F);
        float cosine = direction_of(turns)[0];
        y = half_power(left * 10.0F) * (curve == TRP_CURVE_ELASTIC ? cosine : 1.0F);
        y = curve == TRP_CURVE_SINE ? 1.0F - cosine : y;
    }
    return y;
}

// `time` is from 0 to 1, and those two give themselves.
FUNCTION float eased(uint ease, float time) {
    if (ease == 0U || time <= 0.0F || time >= 1.0F) {
        return time;
    }
    uint curve = (ease - 1U) * 11U >> 5; // Divides by 3.
    uint form = ease - 1U - curve * 3U;
    bool paired = form == 2U;
    bool mirrored = form == 1U || (paired && time >= 0.5F);
    precise float x = (mirrored ? 1.0F - time : time) * (paired ? 2.0F : 1.0F);
    precise float y = ease_in(curve, x, paired) * (paired ? 0.5F : 1.0F);
    y = mirrored ? 1.0F - y : y;
    return y;
}

#endif
