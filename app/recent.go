package app

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"alma/widgets"
)

const recentPreference = "recent"

func recentFiles() []string { return fyne.CurrentApp().Preferences().StringList(recentPreference) }

func (w *Window) remember(path string) {
	const most = 10
	path, _ = filepath.Abs(path)
	recent := slices.Insert(slices.DeleteFunc(slices.Clone(recentFiles()), func(other string) bool { return other == path }), 0, path)
	fyne.CurrentApp().Preferences().SetStringList(recentPreference, recent[:min(len(recent), most)])
	w.SetMainMenu(w.menu())
}

// withFolder tells apart the many files that are called params.xml.
func withFolder(path string) string {
	return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
}

func (w *Window) recentMenu() *fyne.MenuItem {
	item := &fyne.MenuItem{Label: "Open Recent", ChildMenu: fyne.NewMenu(""), Disabled: len(recentFiles()) == 0}
	for _, path := range recentFiles() {
		item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItem(withFolder(path), func() { w.drop(path) }))
	}
	return item
}

func (w *Window) recentLinks() fyne.CanvasObject {
	const most = 4
	recent, links := recentFiles(), container.NewHBox()
	if len(recent) > 0 {
		links.Add(widgets.NewHeading("Recent"))
	}
	for _, path := range recent[:min(len(recent), most)] {
		links.Add(widgets.NewTool(withFolder(path), theme.FileIcon(), func() { w.drop(path) }))
	}
	return container.NewHScroll(links)
}
