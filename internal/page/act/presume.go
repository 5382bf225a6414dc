package act

import (
	"context"
	"errors"
	"time"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// answerTime is what a call keeps of its time, to hear that a busy page never came to the action.
const answerTime = 500 * time.Millisecond

var errWithheld = errors.New("the target was not as presumed, so nothing was done")

// aim is where an action goes. Most targets are refs to ordinary elements, so those are presumed to be: the page aims in
// the action's own trip, and only then is the spot filled in.
type aim struct {
	target.Spot
	// presumed is set until the page has aimed.
	presumed *wire.Presumed
	// onLearning, if set, is called once the spot has been filled in.
	onLearning func()
}

// aimAndDo runs do on a place, which is presumed to be one of the controls. If it is not, do fails with errWithheld, and
// runs again once the place has been aimed at.
func aimAndDo(
	ctx context.Context, tab *browser.Tab, place Place, aiming wire.Aiming, controls []wire.Control, do func(*aim) (*Report, error),
) (*Report, error) {
	deadline, hasDeadline := ctx.Deadline()
	if ref := target.TopRef(ctx, place.Target); ref != 0 && len(controls) > 0 && hasDeadline && !tab.Info().Advanced {
		at := &aim{presumed: &wire.Presumed{Aiming: aiming, Controls: controls, LimitMs: int((time.Until(deadline) - answerTime).Milliseconds())}}
		at.Ref, at.presumed.Aiming.Ref, at.Control = ref, ref, controls[0]
		report, err := do(at)
		if !errors.Is(err, errWithheld) {
			return report, err
		}
		if at.presumed == nil {
			return do(at)
		}
	}
	spot, err := place.aim(ctx, tab, aiming)
	if err != nil {
		return nil, err
	}
	return do(&aim{Spot: spot})
}

// learn takes what the page found. An obstacle is left for the usual aiming, which waits for it to go.
func (a *aim) learn(ctx context.Context, tab *browser.Tab, aimed wire.Aimed) {
	spot, err := a.SpotOf(ctx, tab, a.presumed.Aiming, aimed)
	if err != nil {
		return
	}
	a.Spot, a.presumed = spot, nil
	if a.onLearning != nil {
		a.onLearning()
	}
}
