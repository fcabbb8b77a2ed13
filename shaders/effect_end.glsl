// An effect's text follows.
#undef precise
#undef HAS
#undef TRY
#undef FETCH
#undef BLEND
#undef PAGES
#undef STREAM
#undef READ
#undef VARYING
#undef CONSTANTS
#undef PARAMETERS
#line 1
