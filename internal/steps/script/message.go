package script

import (
	"offstage/internal/fault"
	"offstage/internal/wire"
)

// message is what a script's surroundings, in extension/src/script, post. A script can forge one, and gains nothing: a
// message asks only for what the script could ask for anyway. One of the fields after Line is set.
type message struct {
	// ID is set for a request, which gets an answer.
	ID   int `json:"id"`
	Line int `json:"line"`

	Call     *toolCall `json:"call"`
	SleepMs  *float64  `json:"sleepMs"`
	OpenTab  bool      `json:"openTab"`
	CloseTab string    `json:"closeTab"`

	Log *string `json:"log"`
	// Items is the length of a list that browser.each has begun.
	Items    int       `json:"items"`
	ItemDone *itemDone `json:"itemDone"`
	Returned *returned `json:"returned"`
	Failed   *Failure  `json:"failed"`
}

type toolCall struct {
	Tool string `json:"tool"`
	// Tab is a scratch tab's handle, or empty for the script's own tab.
	Tab  string   `json:"tab"`
	Args wire.Raw `json:"args"`
}

type itemDone struct {
	Index int      `json:"index"`
	Error *Failure `json:"error"`
}

type returned struct {
	// JSON is empty for undefined.
	JSON string `json:"json"`
}

// Failure is an error that a script did not catch.
type Failure struct {
	Code    fault.Code `json:"code"`
	Message string     `json:"message"`
	// Line is absent if the error has no stack.
	Line int `json:"line,omitzero"`
}
