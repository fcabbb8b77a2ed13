#include "support/hero_scenes.h"

static const char tileset[] = "<tileset name='hero' tilewidth='4' tileheight='4'>"
                              "<image source='hero.png' width='12' height='4'/></tileset>";

static const char walking_tileset[] =
    "<tileset firstgid='4' name='walk' tilewidth='4' tileheight='4'><image source='hero.png' width='12' height='4'/>"
    "<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='100'/></animation></tile>"
    "</tileset>";

static const char game[] =
    "{\"id\": \"game\", \"type\": \"game\", \"config\": {\"width\": 24, \"height\": 16, \"startLayout\": \"l2\"},\n"
    " \"textures\": [{\"id\": \"hero\", \"type\": \"texture\", \"config\": {\"src\": \"hero.json\"}}],\n"
    " \"classes\": [\n"
    "  {\"id\": \"walker\", \"type\": \"class\", \"config\": {\"name\": \"Walker\", \"image\": \"hero\",\n"
    "   \"defaultAnimation\": \"walk\", \"anchorX\": 0.5, \"anchorY\": 0.5}},\n"
    "  {\"id\": \"block\", \"type\": \"class\", \"config\": {\"image\": \"hero\", \"frame\": \"small\",\n"
    "   \"width\": 4, \"height\": 4, \"anchorX\": 0.5, \"anchorY\": 0.5}}],\n"
    " \"layouts\": [\n"
    "  {\"id\": \"l1\", \"type\": \"layout\", \"config\": {\"name\": \"title\", \"width\": 24, \"height\": 16},\n"
    "   \"layers\": [{\"id\": \"words\", \"type\": \"layer\", \"config\": {\"name\": \"words\"}, \"instances\": [\n"
    "    {\"id\": \"logo\", \"type\": \"instance\", \"inherit\": \"block\", \"config\": {\"x\": 12, \"y\": 8}}]}]},\n"
    "  {\"id\": \"l2\", \"type\": \"layout\",\n"
    "   \"config\": {\"name\": \"field\", \"width\": 48, \"height\": 32, \"backgroundColour\": \"000000\"},\n"
    "   \"layers\": [\n"
    "    {\"id\": \"front\", \"type\": \"layer\", \"config\": {\"name\": \"people\", \"z\": 2}, \"instances\": [\n"
    "     {\"id\": \"bob\", \"type\": \"instance\", \"inherit\": \"walker\", \"config\": {\"x\": 6, \"y\": 6}}]},\n"
    "    {\"id\": \"back\", \"type\": \"layer\", \"config\": {\"name\": \"things\", \"z\": 1}, \"instances\": [\n"
    "     {\"id\": \"box\", \"type\": \"instance\", \"inherit\": \"block\", \"config\": {\"x\": 46, \"y\": 30}}]}]}]}";

const char *hero_map(const char *tiles) {
    return text_of("<map orientation='orthogonal' width='3' height='2' tilewidth='4' tileheight='4'>"
                   "<tileset firstgid='1' source='tiles.tsx'/>%s"
                   "<layer name='ground' width='3' height='2'><data encoding='csv'>%s</data></layer></map>",
                   walking_tileset, tiles);
}

int write_hero_scenes(void **state) {
    write_text("tiles.tsx", tileset);
    write_text("map.tmx", hero_map("1,0,3,0,0,2"));
    write_text("game.json", game);
    return write_hero_sheet(state);
}
