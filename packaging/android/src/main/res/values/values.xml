<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="name">Orrery</string>
    <color name="space">#060a16</color>
</resources>
