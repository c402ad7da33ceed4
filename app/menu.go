package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"

	"alma/engine"
)

func (w *Window) menu() *fyne.MainMenu {
	const control, shift, alt = fyne.KeyModifierShortcutDefault, fyne.KeyModifierShift, fyne.KeyModifierAlt
	// A shortcut does nothing while a dialog is open, whose question it could make untrue.
	item := func(label string, modifier fyne.KeyModifier, key fyne.KeyName, action func()) *fyne.MenuItem {
		i := fyne.NewMenuItem(label, func() {
			if w.Canvas().Overlays().Top() == nil {
				action()
			}
		})
		if key != "" {
			i.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
		}
		return i
	}
	ifOpen := func(action func()) func() {
		return func() {
			if w.Content() == w.workbench {
				action()
			}
		}
	}
	quit := item("Quit", control, fyne.KeyQ, func() { w.unlessUnsaved(w.Close) })
	quit.IsQuit = true
	return fyne.NewMainMenu(
		fyne.NewMenu("File",
			item("New", control, fyne.KeyN, w.newProject),
			item("Open…", control, fyne.KeyO, func() { w.unlessUnsaved(w.askToOpen) }),
			item("Examples", control, fyne.KeyE, w.showGallery),
			fyne.NewMenuItemSeparator(),
			item("Save", control, fyne.KeyS, ifOpen(func() { w.save(func() {}) })),
			item("Save As…", control|shift, fyne.KeyS, ifOpen(func() { w.saveAs(func() {}) })),
			fyne.NewMenuItemSeparator(),
			quit),
		fyne.NewMenu("Edit",
			item("Add Behavior or Grid…", control, fyne.KeyB, ifOpen(w.showCatalogue)),
			item("Move Behavior Up", alt, fyne.KeyUp, ifOpen(func() { w.outline.move(-1) })),
			item("Move Behavior Down", alt, fyne.KeyDown, ifOpen(func() { w.outline.move(1) })),
			item("Remove…", 0, "", ifOpen(w.outline.removeSelected))),
		fyne.NewMenu("Run",
			item("Run or Pause", control, fyne.KeyR, ifOpen(w.runOrPause)),
			item("Step", control, fyne.KeyT, ifOpen(w.step)),
			item("Reset", control|shift, fyne.KeyR, ifOpen(w.reset))),
		fyne.NewMenu("Help", item("About Alma", 0, "", func() {
			dialog.ShowInformation("Alma "+engine.Version, "Forests and animals in one engine, after SORTIE-ND and ALMaSS.", w)
		})),
	)
}

func (w *Window) newProject() { w.unlessUnsaved(func() { w.show(newDocument()) }) }
