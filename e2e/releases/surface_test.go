package releases

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// surface is what a binary offers to programs, a fact to a line. A line's first word is its kind, and its second is
// what it is about.
type surface map[string]bool

func (s surface) add(words ...any) { s[strings.TrimSpace(fmt.Sprintln(words...))] = true }

func (s surface) lines() []string { return slices.Sorted(maps.Keys(s)) }

// values returns the rest of each line that begins with these words.
func (s surface) values(words ...string) (values []string) {
	prefix := strings.Join(words, " ") + " "
	for line := range s {
		if value, ok := strings.CutPrefix(line, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

func TestEverythingThatAReleaseOfferedIsStillOffered(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		old := parseSurface(r.read(t, "surface.txt"))
		for _, problem := range breakingChanges(old, readSurface(t)) {
			t.Error(problem)
		}
	})
}

func TestWhichChangesBreakAProgram(t *testing.T) {
	const old = "tool a\nargument a.n integer\nmaximum a.n 5\nargument a.e string\nenum a.e x\nenum a.e y\nrequired a.e\n"
	for _, c := range []struct{ from, to, want string }{
		{"tool a\n", "", "gone: tool a"},
		{"enum a.e y\n", "", "gone: enum a.e y"},
		{"a.n integer", "a.n string", "gone: argument a.n integer"},
		{"a.n 5", "a.n 4", "stricter: maximum a.n 4"},
		{"a.n 5", "a.n 5\nminimum a.n 1", "stricter: minimum a.n 1"},
		{"a.n 5", "a.n 5\nenum a.n 1", "stricter: enum a.n 1"},
		{"tool a", "tool a\nargument a.new string\nrequired a.new", "stricter: required a.new"},
		{"a.n integer", "a.n number", ""},
		{"a.n 5", "a.n 6", ""},
		{"enum a.e x\nenum a.e y\nrequired a.e\n", "", ""},
		{"enum a.e y", "enum a.e y\nenum a.e z", ""},
		{"tool a", "tool a\nargument a.o object\nargument a.o.k string\nrequired a.o.k\nmaxItems a.o 1", ""},
	} {
		now := parseSurface(strings.Replace(old, c.from, c.to, 1))
		if got := strings.Join(breakingChanges(parseSurface(old), now), "; "); got != c.want {
			t.Errorf("from %q to %q: got %q, not %q", c.from, c.to, got, c.want)
		}
	}
}

func parseSurface(text string) surface {
	s := surface{}
	for line := range strings.Lines(text) {
		s.add(line)
	}
	return s
}

// bounds are the schema's keywords that limit a value, with the direction in which each is loosened.
var bounds = map[string]float64{"minimum": -1, "minItems": -1, "minLength": -1, "maximum": 1, "maxItems": 1, "maxLength": 1}

// breakingChanges lists the offers that have gone, and the demands that a call which used to be valid might not meet.
func breakingChanges(old, now surface) (problems []string) {
	for _, line := range old.lines() {
		if !now[line] && !isStillMet(line, now) {
			problems = append(problems, "gone: "+line)
		}
	}
	for _, line := range now.lines() {
		if !old[line] && isStricter(line, old) {
			problems = append(problems, "stricter: "+line)
		}
	}
	return problems
}

func splitLine(line string) (kind, subject, value string) {
	kind, rest, _ := strings.Cut(line, " ")
	subject, value, _ = strings.Cut(rest, " ")
	return kind, subject, value
}

// isStillMet reports whether a line has gone only because more is accepted now.
func isStillMet(line string, now surface) bool {
	kind, subject, value := splitLine(line)
	switch kind {
	case "argument":
		return now["argument "+subject+" any"] || value == "integer" && now["argument "+subject+" number"]
	case "enum":
		return len(now.values("enum", subject)) == 0
	}
	return kind == "required" || bounds[kind] != 0
}

func isStricter(line string, old surface) bool {
	kind, subject, value := splitLine(line)
	existed := func(path string) bool { return old["tool "+path] || len(old.values("argument", path)) > 0 }
	if kind == "required" {
		return existed(subject[:strings.LastIndex(subject, ".")])
	}
	if kind != "enum" && bounds[kind] == 0 || !existed(subject) {
		return false
	}
	before := old.values(kind, subject)
	if len(before) == 0 {
		return true
	}
	was, _ := strconv.ParseFloat(before[0], 64)
	is, _ := strconv.ParseFloat(value, 64)
	return (is-was)*bounds[kind] < 0
}

// readSurface asks the binary under test.
func readSurface(t *testing.T) surface {
	s := surface{}
	s.addTools(t)
	s.addCommand(t)
	s.addErrorCodes(t)
	s.addRoutes(t)
	s.addResults(t)
	s.addFieldNames(t)
	return s
}

func (s surface) addTools(t *testing.T) {
	for _, name := range strings.Fields(rig.ToolNames(t, rig.Connect(t, rig.Command(t.TempDir())))) {
		s.add("default-tool", name)
	}
	session := rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server", "--crux-key=unused")).Session
	for tool, err := range session.Tools(t.Context(), nil) {
		rig.Must(t, err)
		s.add("tool", tool.Name)
		s.addMembers(tool.Name, tool.InputSchema.(args))
	}
	for prompt, err := range session.Prompts(t.Context(), nil) {
		rig.Must(t, err)
		s.add("prompt", prompt.Name)
		for _, argument := range prompt.Arguments {
			s.add("prompt", prompt.Name, argument.Name)
		}
	}
}

func (s surface) addMembers(path string, schema args) {
	properties, _ := schema["properties"].(args)
	for name, property := range properties {
		s.addArgument(path+"."+name, property.(args))
	}
	required, _ := schema["required"].([]any)
	for _, name := range required {
		s.add("required", fmt.Sprint(path, ".", name))
	}
}

func (s surface) addArgument(path string, schema args) {
	switch types := schema["type"].(type) {
	case string:
		s.add("argument", path, types)
	case []any:
		for _, one := range types {
			s.add("argument", path, one)
		}
	default:
		s.add("argument", path, "any")
	}
	choices, _ := schema["enum"].([]any)
	for _, choice := range choices {
		s.add("enum", path, choice)
	}
	for keyword := range bounds {
		if limit, ok := schema[keyword].(float64); ok {
			s.add(keyword, path, strconv.FormatFloat(limit, 'f', -1, 64))
		}
	}
	if items, ok := schema["items"].(args); ok {
		s.addArgument(path+"[]", items)
	}
	s.addMembers(path, schema)
}

var (
	flagInHelp    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \w+)?  +(.*)$`)
	choicesInHelp = regexp.MustCompile(`: ((?:[a-z]+, )+[a-z]+)(?: \(default|$)`)
)

// addCommand reads a command's help, and goes on to its subcommands.
func (s surface) addCommand(t *testing.T, words ...string) {
	home := t.TempDir()
	name := strings.Join(slices.Concat([]string{"offstage"}, words), " ")
	s.add("command", name)
	help := rig.Shell(t, home, home, 0, slices.Concat(words, []string{"--help"})...)
	for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
		short, long, takesValue, usage := match[1], match[2], match[3] != "", match[4]
		if short != "" {
			s.add("flag", name, short)
		}
		if takesValue {
			s.add("flag", name, long, "VALUE")
		} else {
			s.add("flag", name, long)
		}
		if choices := choicesInHelp.FindStringSubmatch(usage); choices != nil {
			for choice := range strings.SplitSeq(choices[1], ", ") {
				s.add("flag", name, long+"="+choice)
			}
		}
	}

	// Completion lists subcommands with a description after a tab, and fixed arguments without one.
	completions, err := rig.Command(home, slices.Concat([]string{"__complete"}, words, []string{""})...).Output()
	rig.Must(t, err)
	for line := range strings.Lines(string(completions)) {
		word, _, isCommand := strings.Cut(strings.TrimSpace(line), "\t")
		switch {
		case strings.HasPrefix(word, ":"):
		case isCommand && word != "help":
			s.addCommand(t, slices.Concat(words, []string{word})...)
		default:
			s.add("command", name, word)
		}
	}
}

// inSource returns the pattern's first group wherever the product's Go code has it. No command lists the error codes or
// the routes, so the source names the candidates, and the binary confirms them.
func inSource(t *testing.T, pattern string, skippedFolders ...string) (found []string) {
	compiled := regexp.MustCompile(pattern)
	for _, folder := range []string{"host", "internal"} {
		rig.Must(t, filepath.WalkDir(filepath.Join(sourceRoot(), folder), func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains(skippedFolders, filepath.Base(path)) {
				return filepath.SkipDir
			}
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				for _, match := range compiled.FindAllStringSubmatch(rig.ReadFile(t, path), -1) {
					found = append(found, match[1])
				}
			}
			return err
		}))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (s surface) addErrorCodes(t *testing.T) {
	program := rig.ReadFile(t, rig.Binary)
	for _, code := range inSource(t, `\bCode += "([A-Z_]+)"`) {
		if strings.Contains(program, code) {
			s.add("error", code)
		}
	}
}

// addFieldNames covers the results that addResults does not call for, and fields that are seldom set. Those of package
// wire pass only between the server and its own extension, and the harness and the packager are no part of the binary.
func (s surface) addFieldNames(t *testing.T) {
	for _, name := range inSource(t, `json:"(\w+)`, "wire", "browsertest", "release") {
		s.add("field", name)
	}
}

func (s surface) addRoutes(t *testing.T) {
	printed := rig.ServeHTTP(t, rig.SharedPerson(t), 2, "--browser-path", rig.LoopbackBrowser(t))
	origin, client := strings.TrimSuffix(printed[0], "/mcp"), &http.Client{Transport: rig.Bearer(printed[1])}
	send := func(method, path, body string) (status int, answer string) {
		request, err := http.NewRequestWithContext(t.Context(), method, origin+path, strings.NewReader(body))
		rig.Must(t, err)
		response, err := client.Do(request)
		rig.Must(t, err)
		defer response.Body.Close()
		data, err := io.ReadAll(response.Body)
		rig.Must(t, err)
		return response.StatusCode, string(data)
	}
	for _, path := range inSource(t, `"(?:[A-Z]+ )?(/[a-z][\w/-]*)"`) {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			if status, _ := send(method, path, ""); status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
				s.add("route", path, method)
				break
			}
		}
	}

	_, health := send(http.MethodGet, "/health", "")
	s.addShape("response", "/health", decode[any](t, health))
	site := rig.NewSite(t)
	site.Serve("/", "Page")
	for spelling, body := range map[string]string{
		"short": `{"url": %q, "label": "Smoke", "timeout": 30000}`,
		"long":  `{"app_url_or_package": %q, "flow_description": "Smoke", "platform": "web"}`,
	} {
		request := fmt.Sprintf(body, site.URL("/"))
		status, answer := send(http.MethodPost, "/api/run-test", request)
		if status != http.StatusOK {
			t.Fatalf("the %s spelling of a test gave %d: %s", spelling, status, answer)
		}
		s.addShape("request", "/api/run-test", decode[any](t, request))
		s.addShape("response", "/api/run-test", decode[any](t, answer))
	}
}

// addShape adds the path and type of everything in a JSON value.
func (s surface) addShape(kind, path string, value any) {
	switch value := value.(type) {
	case args:
		s.add(kind, path, "object")
		for name, member := range value {
			s.addShape(kind, path+"."+name, member)
		}
	case []any:
		s.add(kind, path, "array")
		for _, item := range value {
			s.addShape(kind, path+"[]", item)
		}
	case string:
		s.add(kind, path, "string")
	case float64:
		s.add(kind, path, "number")
	case bool:
		s.add(kind, path, "boolean")
	}
}
