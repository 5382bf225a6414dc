package wire

// Operations on the tools that a page offers through WebMCP.
var (
	ListPageTools = pageOp[None, PageTools]("tools")
	CallPageTool  = pageOp[PageToolCall, PageToolResult]("callTool", beginsActing)
)

// PageTools are those that a page offers.
type PageTools struct {
	Tools []PageTool `json:"tools"`
	// LacksWebMCP is set if the browser gives this page no way to offer any.
	LacksWebMCP bool `json:"lacksWebMCP,omitzero"`
}

// PageTool is a tool as its page describes it. All of it is the page's own word.
type PageTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// InputSchema is a JSON Schema.
	InputSchema   Raw  `json:"inputSchema,omitzero"`
	ReadOnly      bool `json:"readOnly,omitzero"`
	Consequential bool `json:"consequential,omitzero"`
}

// PageToolCall has a JSON object for Args.
type PageToolCall struct {
	Name string `json:"name"`
	Args Raw    `json:"args,omitzero"`
}

// PageToolResult is what a tool returned, as text, or else why it failed.
type PageToolResult struct {
	Text  string `json:"text"`
	Error string `json:"error,omitzero"`
}
