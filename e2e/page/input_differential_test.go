package page

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"offstage/e2e/rig"
)

var inputSeeds = flag.Int("input-seeds", 3, "how many sequences of input to give both ways")

const everyKindOfField = `<style>body { font: 16px monospace } [id] { display: block; box-sizing: border-box; width: 300px; margin: 6px; font: inherit }</style>
	<input id="line" value="one two, three"><input id="mail" type="email" value="kim@example.test"><input id="count" type="number" value="12">
	<textarea id="area" rows="12">alpha beta
gamma

delta end</textarea>
	<div id="rich" contenteditable style="height: 200px"><div>first <b>bold</b> line</div><div>second line</div><div>last</div></div>
	<input id="level" type="range" value="30"><input id="box" type="checkbox">
	<select id="size"><option>Large<option>Medium<option disabled>Mini<option>Minute<option>Small</select>
	<script>
		function state() {
			const focused = document.activeElement;
			const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
			// Two places in the DOM can be one place on the screen, so a place is given as the text before it.
			const textBefore = (node, offset) => {
				const range = new Range();
				range.setStart(rich, 0);
				range.setEnd(node, offset);
				return range.toString().length;
			};
			let selection = [focused.selectionStart, focused.selectionEnd];
			if (focused === rich) selection = [textBefore(anchorNode, anchorOffset), textBefore(focusNode, focusOffset)].sort((a, b) => a - b);
			const values = [line, mail, count, area, level, size].map((field) => field.value);
			return [focused.id, getSelection().type === "Caret", JSON.stringify([selection, values, box.checked, rich.innerHTML])];
		}
	</script>`

var (
	differentialKeys = []string{
		"a", "m", "Shift+s", "7", "Space", "Enter", "Shift+Enter", "Backspace", "Delete", "Control+Backspace", "Control+Delete", "Home", "End",
		"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Shift+ArrowLeft", "Shift+ArrowRight", "Shift+ArrowDown", "Shift+Home", "Shift+End",
		"Control+ArrowLeft", "Control+ArrowRight", "Control+Shift+ArrowLeft", "Control+Home", "Control+End", "Control+a", "Control+b",
	}
	// A select's other keys open its list, which is outside the page. So does a click.
	selectKeys  = []string{"ArrowUp", "ArrowDown", "Home", "End", "PageDown", "PageUp"}
	textTargets = []string{"#line", "#mail", "#area", "#rich"}
)

// nextInput chooses a call that makes sense where the focus is.
func nextInput(random *rand.Rand, focused string, hasCaret bool) (tool string, given args) {
	pick := func(among []string) string { return among[random.IntN(len(among))] }
	isInText := focused == "line" || focused == "mail" || focused == "area" || focused == "rich"
	switch choice := random.IntN(20); {
	case choice < 6 || focused == "":
		target := pick(append([]string{"#level", "#box"}, textTargets...))
		given = args{"target": target, "position": args{"x": 4 + random.IntN(170), "y": 9}, "clickCount": 1 + random.IntN(3)}
		if target == "#area" || target == "#rich" {
			given["position"].(args)["y"] = 9 + 18*random.IntN(4)
		}
		// After a double click, Chrome would extend by whole words, and Offstage does not.
		if isInText && hasCaret && choice == 0 {
			given["target"] = "#" + focused
			given["position"].(args)["y"] = 9
			given["modifiers"], given["clickCount"] = []string{"Shift"}, 1
		}
		return "browser_click", given
	case choice == 6:
		return "browser_press_key", args{"target": "#size", "key": pick(selectKeys)}
	case choice == 7:
		return "browser_press_key", args{"target": "#count", "key": pick([]string{"ArrowUp", "ArrowDown", "4", "Backspace"})}
	case choice == 8:
		return "browser_type", args{"target": pick(textTargets), "text": pick([]string{"new words", "é1"}), "append": random.IntN(2) == 0}
	case choice < 11 && isInText:
		return "browser_type", args{"text": pick([]string{"xy", "so on"})}
	case focused == "size":
		return "browser_press_key", args{"key": pick(selectKeys)}
	case focused == "level" || focused == "box":
		return "browser_press_key", args{"key": pick(append([]string{"Space", "ArrowLeft", "ArrowRight"}, selectKeys...))}
	case choice == 11 && isInText:
		return "browser_press_key", args{"key": "Tab"}
	}
	return "browser_press_key", args{"key": pick(differentialKeys)}
}

func TestSyntheticInputDoesWhatTrustedInputDoes(t *testing.T) {
	t.Parallel()
	for seed := range *inputSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synthetic := rig.Open(t, everyKindOfField)
			trusted := synthetic.Person.Agent(t)
			trusted.OK("browser_advanced_mode", args{"enable": true})
			trusted.Visit(everyKindOfField)
			random := rand.New(rand.NewPCG(uint64(seed), 16))
			focused, hasCaret := "", false
			for range 30 {
				tool, given := nextInput(random, focused, hasCaret)
				hasFailed := []bool{synthetic.Call(tool, given).IsError, trusted.Call(tool, given).IsError}
				got, want := synthetic.Page.Eval("state()").([]any), trusted.Page.Eval("state()").([]any)
				if got[0] != want[0] || got[2] != want[2] || hasFailed[0] != hasFailed[1] {
					t.Fatalf("after %s %v, which failed: %v\nsynthetic: %v\ntrusted:   %v", tool, given, hasFailed, got, want)
				}
				focused, hasCaret = want[0].(string), want[1].(bool)
			}
			synthetic.NeverAttached()
		})
	}
}
