package org.orrery;

import android.os.Bundle;
import android.view.DisplayCutout;
import org.libsdl.app.SDLActivity;

public final class GameActivity extends SDLActivity {
    /** A game's own, unchanged from the desktop. */
    @Override
    protected String getMainFunction() {
        return "main";
    }

    /** From Android 15 on, an app is drawn under the camera's notch, and SDL2 cannot say where that is. */
    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        findViewById(android.R.id.content).setOnApplyWindowInsetsListener((view, insets) -> {
            DisplayCutout notch = insets.getDisplayCutout();
            if (notch == null) {
                view.setPadding(0, 0, 0, 0);
            } else {
                view.setPadding(notch.getSafeInsetLeft(), notch.getSafeInsetTop(), notch.getSafeInsetRight(),
                        notch.getSafeInsetBottom());
            }
            return insets;
        });
    }
}
