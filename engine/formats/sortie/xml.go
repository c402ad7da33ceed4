package sortie

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"

	"alma/engine/param"
)

const (
	maxDepth    = 32
	maxElements = 6_000_000
)

// element is a node of the file. Its methods accept nil, which stands for one that is absent.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
	line       int
	// used is set once the import has dealt with the element and all inside it.
	used bool
}

func parseXML(text []byte, file string) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil // already converted, or its declaration could not have been read
		}
		return charset.NewReaderLabel(label, input)
	}
	open := []*element{{}}
	for count := 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: token.Attr, line: line}
			parent.children, open = append(parent.children, e), append(open, e)
			if count++; len(open) > maxDepth || count > maxElements {
				err = fmt.Errorf("it passes the limit of %d elements, nested %d deep", maxElements, maxDepth)
			}
		case xml.EndElement:
			parent.text, open = strings.TrimSpace(parent.text), open[:len(open)-1]
		case xml.CharData:
			if len(parent.children) == 0 && len(parent.text) < 1<<16 {
				parent.text += string(token)
			}
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		switch {
		case errors.Is(err, io.EOF) && len(parent.children) > 0:
			return parent.children[0], nil
		case errors.Is(err, io.EOF):
			return nil, param.Problem{File: file, Message: "the file is empty or holds no XML; open a SORTIE-ND parameter file"}
		case err != nil:
			return nil, param.Problem{File: fmt.Sprintf("%s:%d", file, line), Message: fmt.Sprintf("the XML is broken here: %v; mend it or use an earlier copy", err)}
		}
	}
}

func (e *element) is(name string) bool { return strings.EqualFold(e.name, name) }

// all yields the children of a name.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for i := 0; e != nil && i < len(e.children); i++ {
			if e.children[i].is(name) && !yield(e.children[i]) {
				return
			}
		}
	}
}

func (e *element) child(name string) *element {
	for c := range e.all(name) {
		return c
	}
	return nil
}

// find returns the first element of a name at any depth, as SORTIE-ND looks its parameters up.
func (e *element) find(name string) *element {
	// The maps hold no parameters, and can be long.
	for i := 0; e != nil && i < len(e.children) && e.name != "tr_treemap" && e.name != "grid"; i++ {
		if c := e.children[i]; c.is(name) {
			return c
		} else if found := c.find(name); found != nil {
			return found
		}
	}
	return nil
}

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if strings.EqualFold(a.Name.Local, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (e *element) use() *element {
	if e != nil {
		e.used = true
	}
	return e
}

func (e *element) value() string {
	if e == nil {
		return ""
	}
	return e.use().text
}

// leftovers returns the outermost elements that hold something and of which nothing was used.
func (e *element) leftovers() (names []string, touched bool) {
	if e.used {
		return nil, true
	}
	for _, c := range e.children {
		inner, innerTouched := c.leftovers()
		names, touched = append(names, inner...), touched || innerTouched
	}
	if !touched && (len(names) > 0 || e.text != "" || len(e.attributes) > 0) {
		return []string{e.name}, false
	}
	return names, touched
}
