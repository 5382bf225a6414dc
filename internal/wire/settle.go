package wire

import "offstage/internal/fault"

// Operations that act on a page and tell when it has finished reacting.
var (
	// Watch begins to count what the tab sets off from now on.
	Watch = tabOp[Watching, None]("tab.watch", allowedOnAnySite)
	// Act aims, gives input, waits for the tab to settle, and reads it, all in one trip. Without input it only waits and reads.
	Act = tabOp[Acting, Acted]("tab.act", reachesPage, allowedOnAnySite)

	ReadState   = pageOp[None, PageState]("state", onlyReads)
	ReadNetwork = tabOp[None, Network]("tab.network", allowedOnAnySite)
)

// Watching names the frames to watch. A new document is watched from its first script, unasked.
type Watching struct {
	Frames []int `json:"frames"`
	// IsAdded adds them to the watch that is under way.
	IsAdded bool `json:"isAdded,omitzero"`
}

// Acting is one conversation with a page.
type Acting struct {
	// Presumed, if set, is aimed at first, in the frame of Input. The rest follows only if it is as presumed.
	Presumed *Presumed `json:"presumed,omitzero"`
	// Input begins a new watch of the frames in Settling.
	Input    *Step    `json:"input,omitzero"`
	Settling Settling `json:"settling"`
	// Reads run together once the tab has settled, unless it has stopped.
	Reads []Step `json:"reads,omitzero"`
}

// Presumed is a target that the server has not looked at. It is as presumed if nothing stands in its way, it keeps no secret, and
// it takes input in the ordinary way. Input for the pointer then goes to the point that the aiming found.
type Presumed struct {
	Aiming Aiming `json:"aiming"`
	// Controls are the kinds that it may be of.
	Controls []Control `json:"controls"`
	// LimitMs is how long the page may take to aim.
	LimitMs int `json:"limitMs"`
}

// Settling says what to wait for, and for how long after the input.
type Settling struct {
	Frames  []int `json:"frames"`
	LimitMs int   `json:"limitMs"`
	// IsDwelling is set in the middle of a gesture. A loop that follows the pointer then gets one more turn.
	IsDwelling bool `json:"isDwelling,omitzero"`
	// MayGoOn is set if another wait would follow this one. The reads are then made only if the tab has settled.
	MayGoOn bool `json:"mayGoOn,omitzero"`
}

// Acted is what came of Acting.
type Acted struct {
	// Aimed is what was found of a presumed target. IsWithheld is set if nothing else was done.
	Aimed      *Aimed `json:"aimed,omitzero"`
	IsWithheld bool   `json:"isWithheld,omitzero"`
	// InputWentOut is set once the page has begun its first press or key, whatever happened next.
	InputWentOut bool `json:"inputWentOut,omitzero"`
	// IsRefused is set if the worker kept the input from the page.
	IsRefused bool        `json:"isRefused,omitzero"`
	Input     *StepResult `json:"input,omitzero"`
	Settled   Settled     `json:"settled"`
	// Lost is why the page could not be followed after the input.
	Lost  *fault.Error `json:"lost,omitzero"`
	Reads []StepResult `json:"reads,omitzero"`
}

// Settled is how a tab stood when the wait ended.
type Settled struct {
	// Reacted is set if anything at all came of the action: a mutation, a value, a scroll or a request.
	Reacted bool `json:"reacted,omitzero"`
	// Noticed is set if that includes a navigation, dialog, popup or download.
	Noticed bool `json:"noticed,omitzero"`
	Clicked bool `json:"clicked,omitzero"`
	// Passed are alerts and toasts that have come and gone, and Invalid the browser's complaints about fields.
	Passed  []string `json:"passed,omitzero"`
	Invalid []string `json:"invalid,omitzero"`
	// Again are messages that the page showed before the action, took away and showed again.
	Again []string `json:"again,omitzero"`
	// Waiting is empty unless the limit ended the wait.
	Waiting Waiting `json:"waiting"`
	// Later is set if the page set a timer that is too long to wait for.
	Later bool `json:"later,omitzero"`
	// GoesOn is set if the page is still making requests in a loop or a long chain that the action began.
	GoesOn bool `json:"goesOn,omitzero"`
	// Unanswered is set if the page asked a socket, a worker or the like for something, and that is no longer waited for.
	Unanswered bool `json:"unanswered,omitzero"`
	// Starved is as in PageState.
	Starved bool `json:"starved,omitzero"`
	// Stopped is why the page cannot be read now: a dialog, an error page or a closed tab.
	Stopped *fault.Error `json:"stopped,omitzero"`
}

// Waiting is what a tab has begun because of an action and not yet finished. The page's own polls are not in it.
type Waiting struct {
	Navigation bool `json:"navigation,omitzero"`
	// Load is a new document's load event.
	Load       bool `json:"load,omitzero"`
	Requests   int  `json:"requests,omitzero"`
	Downloads  int  `json:"downloads,omitzero"`
	Timers     int  `json:"timers,omitzero"`
	Frames     int  `json:"frames,omitzero"`
	Animations int  `json:"animations,omitzero"`
	// Transactions are IndexedDB's.
	Transactions int `json:"transactions,omitzero"`
}

// PageState is how far a frame has come.
type PageState struct {
	// ReadyState is the document's.
	ReadyState string `json:"readyState"`
	// Blank is set while the page has no control or picture and hardly any text, and Textless if it then has none.
	Blank    bool `json:"blank,omitzero"`
	Textless bool `json:"textless,omitzero"`
	// Starved is set for a hidden page whose scripts ran before ours. The page clock cannot drive the timers, frames and
	// observers that it took hold of then.
	Starved bool `json:"starved,omitzero"`
}

// Network is a tab's requests, whenever they began.
type Network struct {
	Open int `json:"open,omitzero"`
	// QuietMs is the time since one began or ended.
	QuietMs int `json:"quietMs"`
}
