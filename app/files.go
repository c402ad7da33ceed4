package app

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/storage/repository"

	"alma/engine/project"
	"alma/engine/report/picture"
)

// Open reads a model in the background and shows it. It does not ask about unsaved edits.
func (w *Window) Open(model string, run bool) {
	before, revision := w.doc, 0
	if before != nil {
		revision = before.revision
		w.controls.tell("Opening " + model + "…")
	}
	w.whenStarted(func() {
		d, err := openDocument(model)
		onUI(func() {
			switch {
			case err != nil:
				w.showError("The file cannot be opened", err)
			case w.doc == before && (before == nil || before.revision == revision):
				w.opened(d, model, run)
			default: // edited while the file was being read
				w.unlessUnsaved(func() { w.opened(d, model, run) })
			}
		})
	})
}

func (w *Window) opened(d *document, model string, run bool) {
	if !strings.HasPrefix(model, project.ExamplePrefix) {
		w.folder = filepath.Dir(model)
	}
	w.show(d)
	if len(d.problems) > 0 {
		w.showProblems(d.name+" cannot run yet", d.problems)
	} else if run {
		w.runOrPause()
	}
}

func (w *Window) askToOpen() {
	d := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			w.showError("The file cannot be opened", err)
		} else if file != nil {
			_ = file.Close() // only its name is wanted
			w.Open(file.URI().Path(), false)
		}
	}, w)
	w.showFileDialog(d, "Open a project or a SORTIE-ND parameter file", ".toml", ".xml")
}

// save saves the project, asking for a name if it has none, and then goes on.
func (w *Window) save(then func()) {
	if w.doc.path == "" {
		w.saveAs(then)
	} else {
		w.saveTo(w.doc.path, then)
	}
}

func (w *Window) saveAs(then func()) {
	w.askForPath("Save the project", w.doc.stem(), ".toml", func(path string) { w.saveTo(path, then) })
}

func (w *Window) saveTo(path string, then func()) {
	if err := w.doc.saveAs(path); err != nil {
		w.showError("The project was not saved", err)
		return
	}
	w.showTitle()
	w.controls.tell("Saved " + path)
	then()
}

func (w *Window) exportPNG(what string, draw func() *image.RGBA) {
	w.askForPath("Export as PNG", w.doc.stem()+"-"+what, ".png", func(path string) {
		go func() {
			err := picture.SavePNG(draw(), path)
			onUI(func() {
				if err != nil {
					w.showError("The picture was not saved", err)
				} else {
					w.controls.tell("Exported " + path)
				}
			})
		}()
	})
}

// askForPath gets the name of a file to write, with its extension, and touches no file.
func (w *Window) askForPath(title, name, extension string, chosen func(path string)) {
	d := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		if err != nil {
			w.showError("The file cannot be written", err)
		}
		if file == nil {
			return
		}
		path := file.URI().Path()
		w.folder = filepath.Dir(path)
		if strings.EqualFold(filepath.Ext(path), extension) {
			chosen(path)
			return
		}
		// The dialog asked about the name as typed, not about this one.
		path += extension
		if _, err := os.Lstat(path); err == nil {
			w.confirm("Replace", "“"+filepath.Base(path)+"” exists. Replace it?", func() { chosen(path) })
		} else {
			chosen(path)
		}
	}, w)
	d.SetFileName(name + extension)
	w.showFileDialog(d, title, extension)
}

func (w *Window) showFileDialog(d *dialog.FileDialog, title string, extensions ...string) {
	d.SetTitleText(title)
	d.SetFilter(storage.NewExtensionFileFilter(extensions))
	d.SetView(dialog.ListView)
	if dir, err := filepath.Abs(w.folder); err == nil {
		if location, err := storage.ListerForURI(storage.NewFileURI(dir)); err == nil {
			d.SetLocation(location)
		}
	}
	d.Show()
	d.Resize(fyne.NewSize(860, 580))
}

// keepDialogsFromWriting stops Fyne's save dialog from emptying the chosen file before we write it.
func keepDialogsFromWriting() {
	files, _ := repository.ForScheme("file")
	if disk, ok := files.(diskRepository); ok {
		repository.Register("file", namingRepository{disk})
	}
}

type diskRepository interface {
	repository.WritableRepository
	repository.ListableRepository
	repository.HierarchicalRepository
}

type namingRepository struct{ diskRepository }

func (namingRepository) Writer(uri fyne.URI) (fyne.URIWriteCloser, error) { return nameOnly{uri}, nil }

type nameOnly struct{ uri fyne.URI }

func (n nameOnly) URI() fyne.URI           { return n.uri }
func (nameOnly) Write([]byte) (int, error) { return 0, os.ErrClosed }
func (nameOnly) Close() error              { return nil }
