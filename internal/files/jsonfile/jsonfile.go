// Package jsonfile reads JSON that a person may have edited, as editors save it, and tells its mistakes by their line.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"offstage/internal/lenient"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Text is a file's content in UTF-8, with a line feed for each line's end.
type Text []byte

// Strict refuses unknown keys, and takes the known ones in any case.
var Strict = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

// lenientNumbers takes 1.0 and "1" for 1, as the dispatcher does in a call.
var lenientNumbers = json.JoinUnmarshalers(json.UnmarshalFunc(readNumber[int]), json.UnmarshalFunc(readNumber[float64]))

func readNumber[T int | float64](data []byte, number *T) error {
	value, ok := lenient.Number(strings.Trim(string(data), `"`))
	*number = T(value)
	if string(data) != "null" && (!ok || float64(*number) != value) {
		return strconv.ErrSyntax
	}
	return nil
}

// With has Decode use the function for values of its type.
func With[T any](read func(*jsontext.Decoder, T) error) json.Options {
	return json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFromFunc(read), lenientNumbers))
}

// Read takes UTF-8, with or without a byte order mark, and UTF-16 with one.
func Read(data []byte) (Text, error) {
	data, err := lenient.Bytes(data)
	if err != nil {
		return nil, fmt.Errorf("%w. Save it as UTF-8", err)
	}
	return Text(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))), nil
}

// IsBlank reports whether there is nothing but white space.
func (t Text) IsBlank() bool { return len(bytes.TrimSpace(t)) == 0 }

// Line is the line on which the next token after a byte offset begins.
func (t Text) Line(offset int64) int {
	rest := bytes.TrimLeft(t[min(offset, int64(len(t))):], " \t\n,:")
	return 1 + bytes.Count(t[:len(t)-len(rest)], []byte("\n"))
}

// Decode never repeats a value in its error, since the file may hold a secret.
func (t Text) Decode(value any, options ...json.Options) error {
	err := json.Unmarshal(t, value, json.WithUnmarshalers(lenientNumbers), json.JoinOptions(options...))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(t[:syntax.ByteOffset], []byte("\n"))
		return fmt.Errorf(`line %d: %w. Write plain JSON in UTF-8: each key once, no comments, no trailing commas, and \\ for a backslash`, line, syntax.Err)
	}
	misfit, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("line %d: %q is not a key here. The keys are %s", t.Line(misfit.ByteOffset),
			misfit.JSONPointer.LastToken(), strings.Join(keysOf(misfit.GoType), ", "))
	case misfit.JSONPointer == "":
		return errors.New("it does not hold an object. Begin it with { and end it with }")
	}
	return fmt.Errorf("line %d: %s must be %s", t.Line(misfit.ByteOffset),
		strings.ReplaceAll(string(misfit.JSONPointer[1:]), "/", "."), kindOf(misfit.GoType))
}

func keysOf(object reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return kindOf(t.Elem())
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Int, reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list in [ ]"
	}
	return "an object in { }"
}
