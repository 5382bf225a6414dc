package lenient

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Syntax takes what a browser's JSON.parse would: a repeated key, and text that is not valid Unicode.
var Syntax = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Indented lays JSON out for a person to read.
var Indented = jsontext.WithIndent("  ")

// Unmarshal reads JSON that another program wrote. Keys match in any letter case, and unknown ones are passed over.
func Unmarshal(data []byte, value any, more ...json.Options) error {
	return json.Unmarshal(data, value, Syntax, json.MatchCaseInsensitiveNames(true), json.JoinOptions(more...))
}

// Marshal writes JSON for another program. The same value always gives the same text, and a list or map that was never
// made is null. The text is also a valid JavaScript literal.
func Marshal(value any, more ...json.Options) ([]byte, error) {
	return json.Marshal(value, Syntax, json.Deterministic(true), jsontext.EscapeForJS(true),
		json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true), json.JoinOptions(more...))
}

// NeverNull is an option of Marshal that writes such a list or map as an empty one.
var NeverNull = json.JoinOptions(json.FormatNilSliceAsNull(false), json.FormatNilMapAsNull(false))

// IsJSON reports whether the text is one JSON value.
func IsJSON(data []byte) bool { return jsontext.Value(bytes.TrimSpace(data)).IsValid(Syntax) }
