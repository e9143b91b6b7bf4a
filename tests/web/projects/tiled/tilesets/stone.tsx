<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="stone" tilewidth="10" tileheight="10" tilecount="2" columns="2">
 <image source="../art/stone.png" width="20" height="10"/>
</tileset>
