package wire

// Operations that run an agent's script in the page's own world.
var (
	// BeginEval starts the script. If the page's policy forbids that, it returns a token for Unblock instead.
	BeginEval = pageOp[Script, string]("eval.begin", beginsActing)
	// Unblock starts a forbidden script through the debugger.
	Unblock = tabOp[Blocked, None]("debugger.unblock")
	// AwaitEval waits for the script that was started last.
	AwaitEval = pageOp[None, Evaluated]("eval.await")
)

// Script is an expression, statements or a function's source. Ref names the element that it is given.
type Script struct {
	Source string `json:"source"`
	Ref    int    `json:"ref,omitzero"`
	// RefPrefix goes before the number in the ref of each element in the result.
	RefPrefix string `json:"refPrefix"`
}

// Blocked is a script that waits for the debugger.
type Blocked struct {
	Token   string `json:"token"`
	InFrame bool   `json:"inFrame,omitzero"`
}

// Evaluated is what a script returned or threw.
type Evaluated struct {
	// JSON is absent for undefined. What JSON cannot hold is described in a string.
	JSON   string  `json:"json,omitzero"`
	Truthy bool    `json:"truthy,omitzero"`
	Thrown *string `json:"thrown,omitzero"`
	// IsUnparsable is set if what was thrown is a mistake in the script's own syntax, so that none of it ran.
	IsUnparsable bool `json:"isUnparsable,omitzero"`
	// Cut is set when the value was too large or deep to give whole.
	Cut bool `json:"cut,omitzero"`
}
