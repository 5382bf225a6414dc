// Package lenient owns the reading of values as people, models and shells really write them. Arguments, settings and
// files all go through it, so that no spelling has two meanings.
//
// It is in the base layer, and may import only other base packages.
package lenient

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text reads UTF-8, with or without a byte order mark, and UTF-16 with one. It gives UTF-8 without a mark.
func Text(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Bytes is Text for content that has been read already.
func Bytes(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// Number reads a finite number, with any space around it.
func Number(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// Integer is Number for a whole one, which may be written as 2.0 or 1e3.
func Integer(text string) (integer int, ok bool) {
	number, ok := Number(text)
	return int(number), ok && float64(int(number)) == number
}

// Bool reads true, yes, on and 1, and their opposites, in any letter case.
func Bool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, false
}

// Choice returns the one of the choices that the text names, in any letter case.
func Choice(text string, choices []string) (choice string, ok bool) {
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) })
	if i < 0 {
		return "", false
	}
	return choices[i], true
}
