<TextureAtlas imagePath="a.png" width="32" height="16">
  <SubTexture name="<10000" x="0" y="0" width="6" height="4" flipX="true" rotated="true"/>
  <SubTexture name="& 10001" x="30" y="0" width="4" height="8" flipY="true"/>
  <SubTexture name="mesh" x="8" y="0" width="8" height="8">
    <vertices>0 0 8 0 0 8</vertices><verticesUV>8 0 16 0 8.5 8</verticesUV><triangles>0 1 2</triangles>
  </SubTexture>
</TextureAtlas>
