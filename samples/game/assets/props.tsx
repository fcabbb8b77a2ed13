<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="80" tileheight="80" tilecount="48" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="10"/>
 <image source="props.png" width="640" height="480"/>
 <tile id="0" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="0" duration="480"/><frame tileid="1" duration="480"/><frame tileid="2" duration="480"/><frame tileid="3" duration="480"/></animation>
 </tile>
 <tile id="4" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="4" duration="520"/><frame tileid="5" duration="520"/><frame tileid="6" duration="520"/><frame tileid="7" duration="520"/></animation>
 </tile>
 <tile id="8" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="8" duration="560"/><frame tileid="9" duration="560"/><frame tileid="10" duration="560"/><frame tileid="11" duration="560"/></animation>
 </tile>
 <tile id="12" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="12" duration="600"/><frame tileid="13" duration="600"/><frame tileid="14" duration="600"/><frame tileid="15" duration="600"/></animation>
 </tile>
 <tile id="16" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="16" duration="592"/><frame tileid="17" duration="592"/><frame tileid="18" duration="592"/><frame tileid="19" duration="592"/></animation>
 </tile>
 <tile id="20" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="20" duration="640"/><frame tileid="21" duration="640"/><frame tileid="22" duration="640"/><frame tileid="23" duration="640"/></animation>
 </tile>
 <tile id="24" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties></tile>
 <tile id="25" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties></tile>
 <tile id="26" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties></tile>
 <tile id="27" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties></tile>
 <tile id="28" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties></tile>
 <tile id="29">
  <animation><frame tileid="29" duration="700"/><frame tileid="30" duration="700"/></animation>
 </tile>
 <tile id="35" type="Obstacle"><properties><property name="footprint" type="float" value="30"/></properties></tile>
 <tile id="36" type="Obstacle"><properties><property name="footprint" type="float" value="30"/></properties></tile>
 <tile id="37" type="Obstacle"><properties><property name="footprint" type="float" value="30"/></properties></tile>
 <tile id="39" type="Obstacle"><properties><property name="footprint" type="float" value="2"/></properties>
  <animation><frame tileid="39" duration="100"/><frame tileid="40" duration="100"/><frame tileid="41" duration="100"/><frame tileid="42" duration="100"/><frame tileid="43" duration="100"/><frame tileid="44" duration="100"/></animation>
 </tile>
</tileset>
