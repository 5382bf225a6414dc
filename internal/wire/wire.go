// Package wire defines every message between a server and the extension, once. The extension's types are
// generated from it by scripts/generate.sh.
//
// A Frame is what the relay routes. It holds one Message or, because Chrome takes at most 1 MiB from a native
// host, one Part of a long one. Messages are cut and joined at the two ends, so the relay never holds a whole one.
//
// It is in the base layer, and may import only other base packages.
package wire

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/fault"
)

// Protocol changes when one end could misread the other. Both ends check it in the handshake.
const Protocol = 3

// Raw is JSON that is passed on without being decoded.
type Raw = jsontext.Value

// Frame is the unit of the link. Exactly one field besides Peer is set.
type Frame struct {
	// Peer numbers a server's connection. The relay stamps it, so no server can speak for another.
	Peer    int   `json:"peer,omitzero"`
	Message Raw   `json:"message,omitzero"`
	Part    *Part `json:"part,omitzero"`
	// Call is that of the message, for the relay's log.
	Call string `json:"call,omitzero"`
	// Left tells the extension that the peer's connection has closed.
	Left bool `json:"left,omitzero"`
	// Ready is the relay's first frame to the extension.
	Ready *Versions `json:"ready,omitzero"`
}

// Part is a piece of a long message's JSON text. Parts of different streams may interleave.
type Part struct {
	Stream int    `json:"stream"`
	Text   string `json:"text"`
	Last   bool   `json:"last,omitzero"`
}

// Message is a request (ID and Op), its answer (ID, and Body or Error), its cancellation (ID and Cancel) or an
// event (Op alone).
type Message struct {
	ID     int          `json:"id,omitzero"`
	Op     string       `json:"op,omitzero"`
	Tab    int          `json:"tab,omitzero"`
	Frame  int          `json:"frame,omitzero"`
	Body   Raw          `json:"body,omitzero"`
	Error  *fault.Error `json:"error,omitzero"`
	Cancel bool         `json:"cancel,omitzero"`
	// TimeoutMs is how long the server will wait for the answer. After that the request must have no more effect.
	TimeoutMs int `json:"timeoutMs,omitzero"`
	// Begin, on a request for a tab, begins a tool call there. Unless that is refused, the answer has the tab as the call
	// found it in Begun. If it was discarded or frozen, the request itself was not run.
	Begin *Beginning `json:"begin,omitzero"`
	Begun *TabInfo   `json:"begun,omitzero"`
	// Call is the id of a call whose steps are logged. The answer has it too, with the time that the worker took.
	Call   string  `json:"call,omitzero"`
	TookMs float64 `json:"tookMs,omitzero"`
}

// Versions is what one end says of itself in the handshake.
type Versions struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
}

// A page's strings may hold lone surrogates, which must not fail the message that carries them.
var lenient = jsontext.AllowInvalidUTF8(true)

// Marshal encodes a value for the link.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, lenient) }

// Unmarshal decodes a value from the link.
func Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value, lenient) }
