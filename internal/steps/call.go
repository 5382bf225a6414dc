package steps

// Call describes a call before it runs, for whatever records or checks it. All of it comes from the tool's declaration.
type Call struct {
	Tool string
	// Args are in their schema's spelling and types. Those of a call that does not fit its schema are only its tab.
	Args map[string]any
	Traits
	// Changes is set for a tool that does more than read, and RunsSteps for one that only runs other calls.
	Changes, RunsSteps bool
	Secrets            []Secret
}

// Text returns an argument, or nothing if it is not a string.
func (c Call) Text(name string) string {
	text, _ := c.Args[name].(string)
	return text
}

// Traits say what kind of call this is.
type Traits struct {
	// IsCheck is set if the call's failure is the application's. A flow repeats every check.
	IsCheck bool
	// Passes is set for a check that has passed if it returns no error.
	Passes bool
	// IsReplayed is set if a flow repeats the call.
	IsReplayed bool
	// IsInput is set if the call works the pointer or the keys.
	IsInput bool
	// UsesTab is set if the call works in one tab. It is implied unless the tool declares that it takes no tab.
	UsesTab bool
	// OpensTab is set if the call opens a tab, and OpensElsewhere if that may be in another browser than the current one.
	OpensTab, OpensElsewhere bool
	AnswersDialog            bool
	// ManagesSession is set for a call about test sessions themselves, and IsNoStep for one that no flow may hold.
	ManagesSession, IsNoStep bool
}

// Secret is an argument that may hold a secret.
type Secret struct {
	// Path has a name for each object on the way to the argument. Lists are passed through.
	Path []string
	Kind SecretKind
}

// SecretKind is the value of an argument's secret tag.
type SecretKind string

// The kinds.
const (
	// SecretAlways is secret wherever it goes.
	SecretAlways SecretKind = "always"
	// SecretInField is secret if the target beside it is a secret field.
	SecretInField SecretKind = "field"
	// SecretKey is a key, which is secret if it types a character into a secret field.
	SecretKey SecretKind = "key"
	// SecretUnknown may hold secrets anywhere, and is never kept.
	SecretUnknown SecretKind = "unknown"
)

// Holders returns the objects in args that the argument is a member of, and its name.
func (s Secret) Holders(args map[string]any) (holders []map[string]any, name string) {
	holders = []map[string]any{args}
	for _, step := range s.Path[:len(s.Path)-1] {
		var inner []map[string]any
		for _, holder := range holders {
			items, isList := holder[step].([]any)
			if !isList {
				items = []any{holder[step]}
			}
			for _, item := range items {
				if object, ok := item.(map[string]any); ok {
					inner = append(inner, object)
				}
			}
		}
		holders = inner
	}
	return holders, s.Path[len(s.Path)-1]
}
