// Package sheet holds rows of text under named columns, and writes them as CSV.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Row is a JSON object whose members keep their order.
type Row []Cell

// Cell is one member of a Row.
type Cell struct{ Column, Text string }

// Texts returns the cells without their columns.
func (r Row) Texts() []string {
	texts := make([]string, len(r))
	for i, cell := range r {
		texts[i] = cell.Text
	}
	return texts
}

// MarshalJSONTo writes the object.
func (r Row) MarshalJSONTo(encoder *jsontext.Encoder) error {
	tokens := []jsontext.Token{jsontext.BeginObject}
	for _, cell := range r {
		tokens = append(tokens, jsontext.String(cell.Column), jsontext.String(cell.Text))
	}
	for _, token := range append(tokens, jsontext.EndObject) {
		if err := encoder.WriteToken(token); err != nil {
			return err
		}
	}
	return nil
}

// UnmarshalJSONFrom reads any object. A value that is no string becomes its JSON, and null becomes nothing.
func (r *Row) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return errors.New("a row must be an object")
	}
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != '}' {
		var cell Cell
		if err = json.UnmarshalDecode(decoder, &cell.Column); err == nil {
			cell.Text, err = textOf(decoder)
		}
		*r = append(*r, cell)
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

func textOf(decoder *jsontext.Decoder) (text string, err error) {
	if kind := decoder.PeekKind(); kind == '"' || kind == 'n' {
		err = json.UnmarshalDecode(decoder, &text)
		return text, err
	}
	value, err := decoder.ReadValue()
	return string(value), err
}

// IsCSV reports whether a path asks for CSV.
func IsCSV(path string) bool { return strings.EqualFold(filepath.Ext(path), ".csv") }

// CSV writes a line of headings and then the rows. A column that is not among those given is added as it is met.
func CSV(columns []string, rows []Row) []byte {
	columns = slices.Clone(columns)
	var records [][]string
	for _, row := range rows {
		record := make([]string, len(columns))
		for _, cell := range row {
			at := slices.Index(columns, cell.Column)
			if at < 0 {
				at, columns, record = len(columns), append(columns, cell.Column), append(record, "")
			}
			record[at] = cell.Text
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	for _, record := range append([][]string{columns}, records...) {
		whole := make([]string, len(columns))
		for i, text := range record {
			whole[i] = asText(text)
		}
		_ = writer.Write(whole) // A buffer takes everything.
	}
	writer.Flush()
	return out.Bytes()
}

var (
	// Where the list separator is a semicolon or a tab, what follows one begins a cell too.
	formula      = regexp.MustCompile(`(^|[;\t])([\s"]*[=+\-@＝＋－＠])`)
	signedNumber = regexp.MustCompile(`^[+-]\p{Sc}? ?[\d.,]* ?[%\p{Sc}]?$`)
)

// asText puts an apostrophe before whatever a spreadsheet would run. A number keeps its sign.
func asText(text string) string {
	if signedNumber.MatchString(text) {
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}
