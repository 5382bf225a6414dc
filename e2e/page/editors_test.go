package page

import (
	"fmt"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// code has what editors like to change: brackets and quotes to close, indentation, runs of spaces, a tab and a blank line.
const code = "function naïve() {\n    if (x  <  y) {\n\treturn \"世界 🎭\";\n\n  }\n}"

// inEditor runs the story in a hidden tab and in advanced mode, and in every mode for the editors that are quick to load.
func inEditor(t *testing.T, editors []string, story func(t *testing.T, agent *rig.Agent, field string)) {
	t.Parallel()
	for _, editor := range editors {
		t.Run(editor, func(t *testing.T) {
			modes := []rig.Mode{rig.Hidden, rig.Advanced}
			if editor == "prosemirror" || editor == "lexical" || editor == "codemirror" {
				modes = append(modes, rig.NoDebugger, rig.Visible, rig.Websocket)
			}
			rig.InModes(t, modes, func(t *testing.T, agent *rig.Agent) {
				story(t, agent, openEditor(t, agent, editor))
				agent.NeverAttached()
			})
		})
	}
}

func openEditor(t *testing.T, agent *rig.Agent, editor string) (ref string) {
	agent.VisitApp(editor)
	agent.OK("browser_wait_for", args{"target": "role=textbox"})
	page := agent.OK("browser_snapshot", nil)
	if count := strings.Count(page.Text, "- textbox"); count != 1 {
		t.Fatalf("the snapshot lists %d textboxes, not one", count)
	}
	return page.Match(`- textbox "[^"]*" \[ref=([\w:]+)\]`)
}

func typeExactly(agent *rig.Agent, typing args, want string) {
	agent.OK("browser_type", typing).Omits("differs", "could not", "Look")
	agent.Page.Has("text()", want)
}

func TestEditorsTakeExactlyTheText(t *testing.T) {
	editors := []string{"prosemirror", "lexical", "codemirror", "monaco", "monaco-textarea", "ace", "ckeditor", "tinymce", "quill", "quill1", "slate"}
	inEditor(t, editors, func(t *testing.T, agent *rig.Agent, field string) {
		code := code
		if strings.Contains(t.Name(), "tinymce") {
			// It has no way to save a tab in a paragraph.
			agent.Type(field, code, "writes each tab out as a space")
			code = strings.ReplaceAll(code, "\t", " ")
			agent.Page.Has("text()", code)
		}
		typeExactly(agent, args{"target": field, "text": code}, code)
		typeExactly(agent, args{"target": field, "text": " // é", "append": true}, code+" // é")
		agent.Press("Backspace")
		agent.Page.Has("text()", code+" // ")
		typeExactly(agent, args{"target": field, "text": "A\nB\nC"}, "A\nB\nC")
		const more = "\n\n- not a list\n  # nor a heading"
		typeExactly(agent, args{"target": field, "text": more, "append": true}, "A\nB\nC"+more)
		typeExactly(agent, args{"target": field, "text": "(title", "select": "heading"}, "A\nB\nC\n\n- not a list\n  # nor a (title")
		agent.Click(field)
		typeExactly(agent, args{"target": field, "text": "one (line"}, "one (line")
		agent.Press("Home")
		typeExactly(agent, args{"text": "only "}, "only one (line")
		typeExactly(agent, args{"target": field, "text": ""}, "")
		typeExactly(agent, args{"target": field, "text": "once  and   again"}, "once  and   again")
	})
}

func TestReadingKeepsAnEditorsIndentationAndMarkers(t *testing.T) {
	agent := rig.Begin(t)
	openEditor(t, agent, "quill")
	agent.Page.Eval(`document.querySelector(".ql-editor").innerHTML = '<ol><li data-list="bullet">alpha<li data-list="checked">task' +
		'<li data-list="ordered">first</ol><p>one<p><br><p>  two <b>bold</b>  wide</p><div class="ql-code-block-container">' +
		'<div class="ql-code-block">if x_1:</div><div class="ql-code-block"><br></div><div class="ql-code-block">    y()</div></div>';
		document.body.insertAdjacentHTML("beforeend", '<div style="white-space: pre-wrap">a:\n\n  b: 1\n\tc: 2  </div>' +
			'<div contenteditable><p>top<p>&nbsp; &nbsp; hard</p><pre>p<br> q<div>r</div>s</pre></div><p>  loose \n  words</p>' +
			'<pre><code style="display: grid"><span>u</span>\n<span> v</span></code></pre>')`)
	agent.Page.Until(`document.querySelectorAll(".ql-ui").length >= 3`)
	const code = "if x_1:\n\n    y()\n"
	agent.OK("browser_read", args{"format": "text", "target": "body"},
		"- alpha\n☑ task\n1. first\none\n\n  two bold  wide\n"+code, "a:\n\n  b: 1\n\tc: 2\ntop\n    hard\np\n q\nr\ns\nloose words\nu\n v")
	agent.OK("browser_read", args{"target": "body"}, "- alpha\n- ☑ task\n1.  first\n\none\n\n  two **bold**  wide\n", "```\n"+code+"```",
		"\n\n  b: 1  \n\tc: 2\n", "\n    hard\n", "```\np\n q\nr\ns\n```")
}

func TestAnEditorWithTextIsNeverAssertedToBeEmpty(t *testing.T) {
	agent := rig.Begin(t, "--element-timeout-ms=100")
	for _, editor := range []string{"monaco", "monaco-textarea", "ace", "codemirror"} {
		agent.VisitApp(editor)
		agent.OK("browser_wait_for", args{"text": "old", "timeoutMs": 20000})
		agent.Fails("browser_assert", args{"target": "role=textbox", "value": ""}, "ASSERTION_FAILED")
		agent.Call("browser_assert", args{"target": "role=textbox", "value": "old\ntext"}).Omits(`It holds ""`)
	}
}

// These editors keep only the lines in view in the page.
func TestOneWordOfALongDocument(t *testing.T) {
	t.Parallel()
	var lines strings.Builder
	for line := range 2000 {
		fmt.Fprintf(&lines, "  let v%d = %d;\n", line, line)
	}
	for _, editor := range []string{"codemirror", "monaco", "ace"} {
		t.Run(editor, func(t *testing.T) {
			agent := rig.Begin(t)
			field, text := openEditor(t, agent, editor), lines.String()
			typeExactly(agent, args{"target": field, "text": text}, text)
			text += "end\n  really"
			typeExactly(agent, args{"target": field, "text": "end\n  really", "append": true}, text)
			typeExactly(agent, args{"target": field, "text": "renamed", "select": "v700"}, strings.Replace(text, "v700 ", "renamed ", 1))
			agent.Fails("browser_type", args{"target": field, "text": "var", "select": "let"}, "AMBIGUOUS", "2000 times")
			agent.Fails("browser_type", args{"target": field, "text": "var", "select": "const"}, "NOT_FOUND")
			agent.NeverAttached()
		})
	}
}

// A pace that was measured on the short lines carries the selection far past the word.
func TestOneWordAfterTheLinesGrowLonger(t *testing.T) {
	agent := rig.Begin(t)
	long := strings.Repeat(strings.Repeat("b ", 40)+"\n", 60)
	text := strings.Repeat("a\n", 150) + long + "needle\n" + long
	field := openEditor(t, agent, "ace")
	typeExactly(agent, args{"target": field, "text": text}, text)
	typeExactly(agent, args{"target": field, "text": "pin", "select": "needle"}, strings.Replace(text, "needle", "pin", 1))
}

// A click on the line numbers would select a line, which the next key would replace.
func TestAClickOnAnEditorLandsInItsText(t *testing.T) {
	agent := rig.Begin(t)
	field := openEditor(t, agent, "ace")
	text := strings.Repeat("line\n", 40)
	typeExactly(agent, args{"target": field, "text": text}, text)
	agent.Click(field)
	agent.Press("x")
	agent.Page.Has("text().length", len(text)+1)
}

func TestBoldingOneWord(t *testing.T) {
	t.Parallel()
	for _, editor := range []string{"ckeditor", "tinymce", "quill"} {
		t.Run(editor, func(t *testing.T) {
			agent := rig.Begin(t)
			field := openEditor(t, agent, editor)
			agent.Type(field, "one,two,three")
			agent.OK("browser_press_key", args{"target": field, "select": "two", "key": "ControlOrMeta+b"})
			agent.Page.Has("markup()", "<p>one,<strong>two</strong>,three</p>")
			agent.NeverAttached()
		})
	}
}

func TestATerminalGetsEachKeyOnce(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		field := openEditor(t, agent, "xterm")
		agent.OK("browser_type", args{"target": field, "text": "Echo Zoë 1+1", "submit": true}, "ran 12 characters")
		agent.Type(".xterm-screen", "ls -l")
		agent.Press("Enter").Says("ran 5 characters")
		agent.Type(field, "pwd\nid\n", "ran 3 characters", "ran 2 characters")
		agent.Press("Control+c")
		agent.Page.Has("received", "Echo Zoë 1+1\rls -l\rpwd\rid\r\x03")
		agent.NeverAttached()
	})
}
