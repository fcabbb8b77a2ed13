<!-- Made by hand. -->
<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="héros.png">
  <SubTexture name="run0000" x="0" y="0" width="6" height="4.0" rotated="true"
              frameX="-1" frameY="-0" frameWidth="8" frameHeight="8" pivotX="2.5" pivotY="6"/>
  <SubTexture name="run0001" x="8" y="0" width="4" height="8"/>
  <SubTexture name="勇者 &amp; co" x="0" y="0" width="0" height="0" frameWidth="8" frameHeight="8"/>
</TextureAtlas>
