package gis

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	charset "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
)

// dbf is the dBASE table that holds a shapefile's attributes.
type dbf struct {
	names  []string
	fields []dbfField
	// records holds count of them, each of size bytes.
	records     []byte
	count, size int
	// decoder is nil if the files name no encoding.
	decoder *charset.Decoder
}

type dbfField struct {
	start, end int
	numeric    bool
}

const dbfHeader, dbfDescriptor, dbfLanguage = 32, 32, 29

func (t *dbf) parse(b []byte) error {
	const endOfFields = 0x0d
	if len(b) < dbfHeader {
		return damaged("the header ends at byte %d", len(b))
	}
	first := int(binary.LittleEndian.Uint16(b[8:]))
	t.count, t.size = int(binary.LittleEndian.Uint32(b[4:])), int(binary.LittleEndian.Uint16(b[10:]))
	if first > len(b) || t.size == 0 {
		return damaged("the header is said to have %d bytes of %d, and a record %d", first, len(b), t.size)
	}
	if t.records = b[first:]; len(t.records)/t.size < t.count {
		return damaged("the table ends in record %d of %d", len(t.records)/t.size+1, t.count)
	}
	start := 1 // after the mark of deletion
	for at := dbfHeader; at+dbfDescriptor <= first && b[at] != endOfFields; at += dbfDescriptor {
		name, _, _ := bytes.Cut(b[at:at+11], []byte{0})
		f := dbfField{start, start + int(b[at+16]), b[at+11] == 'N' || b[at+11] == 'F'}
		if start = f.end; f.end > t.size || f.end == f.start {
			return damaged("the field %q does not fit a record of %d bytes", name, t.size)
		}
		t.names, t.fields = append(t.names, t.text(name)), append(t.fields, f)
	}
	return nil
}

func (t *dbf) deleted(i int) bool { return t.records[i*t.size] == '*' }

func (t *dbf) record(i int) []string {
	values := make([]string, len(t.fields))
	for j, f := range t.fields {
		if values[j] = t.text(t.records[i*t.size:][f.start:f.end]); !f.numeric {
			continue
		}
		if whole, err := strconv.ParseInt(values[j], 10, 64); err == nil {
			values[j] = strconv.FormatInt(whole, 10)
		} else if v, err := strconv.ParseFloat(values[j], 64); err == nil {
			values[j] = number(v)
		} else {
			values[j] = strings.Trim(values[j], "*") // which stands for no value
		}
	}
	return values
}

func (t *dbf) text(stored []byte) string {
	decoder := t.decoder
	if decoder == nil && !utf8.Valid(stored) {
		decoder = charmap.Windows1252.NewDecoder()
	}
	if stored = bytes.TrimRight(stored, " \x00"); decoder != nil {
		stored, _ = decoder.Bytes(stored) // a decoder replaces what it cannot read
	}
	return text(string(stored))
}

// languages gives the code page for the commoner values of a table's language byte.
var languages = map[byte]string{
	0x01: "437", 0x02: "850", 0x03: "1252", 0x57: "1252", 0x58: "1252", 0x59: "1252", 0x64: "852", 0x65: "866", 0x66: "865",
	0x26: "866", 0x13: "932", 0x4d: "936", 0x4e: "949", 0x4f: "950", 0xc8: "1250", 0xc9: "1251", 0xca: "1254", 0xcb: "1253", 0xcc: "1257",
}

var (
	pageNumber = regexp.MustCompile(`(?i)^(?:ANSI|OEM|CP|ISO|WINDOWS)?[ _-]*(8859)?[ _-]*(\d+)$`)
	pageNames  = map[string]string{"UTF8": "UTF-8", "65001": "UTF-8", "932": "Shift_JIS", "SJIS": "Shift_JIS", "949": "EUC-KR", "950": "Big5"}
)

// decoderFor takes the encoding from the text of a .cpg, or else from the table's header.
func decoderFor(page string, table []byte) (*charset.Decoder, error) {
	if page = strings.ToUpper(strings.Trim(page, "\ufeff \t\r\n\x00")); page == "" && len(table) > dbfLanguage {
		page = languages[table[dbfLanguage]]
	}
	if page == "" || page == "SYSTEM" {
		return nil, nil
	}
	names := []string{pageNames[page], page}
	if match := pageNumber.FindStringSubmatch(page); match != nil && match[1] != "" {
		names = []string{"ISO-8859-" + match[2]}
	} else if match != nil {
		names = []string{pageNames[match[2]], "windows-" + match[2], "IBM" + match[2]}
	}
	for _, name := range names {
		if found, _ := ianaindex.IANA.Encoding(name); found != nil {
			return found.NewDecoder(), nil
		}
	}
	return nil, fmt.Errorf("the encoding %.40q is not one that Alma reads; write its usual name here, such as UTF-8 or 1252, "+
		"or convert the layer with ogr2ogr map.gpkg FILE.shp", page)
}
