package wire

import (
	"errors"

	"offstage/internal/fault"
)

// Step is a page operation that travels inside another request, and so costs no trip of its own.
type Step struct {
	Frame int    `json:"frame"`
	Op    string `json:"op"`
	Body  Raw    `json:"body"`
}

// StepResult is a step's answer or its failure.
type StepResult struct {
	Body  Raw          `json:"body,omitzero"`
	Error *fault.Error `json:"error,omitzero"`
}

// ErrNotRun is the result of a step that the request never came to.
var ErrNotRun = errors.New("the step was not run")

// Pending is a step with a place for its result.
type Pending struct {
	Step   Step
	Result *StepResult
}

// Future is a Pending whose result has type R.
type Future[R any] struct{ *Pending }

// Later prepares the operation as a step.
func (op PageOp[P, R]) Later(frame int, params P) Future[R] {
	body, err := Marshal(params)
	if err != nil {
		panic(err) // Every type of this package has a JSON form.
	}
	return Future[R]{&Pending{Step: Step{Frame: frame, Op: string(op), Body: body}}}
}

// Get returns the step's result, once the request that carried it has been answered.
func (f Future[R]) Get() (result R, err error) {
	if f.Pending == nil || f.Result == nil {
		return result, ErrNotRun
	}
	err = f.Result.Decode(&result)
	return result, err
}

// Decode returns the step's failure, or puts its answer into result.
func (r StepResult) Decode(result any) error {
	switch {
	case r.Error != nil:
		return r.Error
	case len(r.Body) == 0:
		return nil
	}
	return Unmarshal(r.Body, result)
}
