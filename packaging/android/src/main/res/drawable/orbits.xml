<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <!-- A launcher may cut away all but a circle 66 across. -->
    <group android:pivotX="54" android:pivotY="54" android:scaleX="0.84" android:scaleY="0.84">
        <path android:pathData="M22,54 a32,32 0 1,0 64,0 a32,32 0 1,0 -64,0" android:strokeColor="#3a7ea6" android:strokeWidth="2.5" />
        <path android:pathData="M33,54 a21,21 0 1,0 42,0 a21,21 0 1,0 -42,0" android:strokeColor="#8270b9" android:strokeWidth="2.5" />
        <path android:pathData="M43,54 a11,11 0 1,0 22,0 a11,11 0 1,0 -22,0" android:fillColor="#ffc640" />
        <path android:pathData="M70.6,31.4 a6,6 0 1,0 12,0 a6,6 0 1,0 -12,0" android:fillColor="#5cc8ff" />
        <path android:pathData="M32,65.6 a4.5,4.5 0 1,0 9,0 a4.5,4.5 0 1,0 -9,0" android:fillColor="#b79cff" />
    </group>
</vector>
