// Package fault defines the failures that an agent sees: a stable code, the cause, and the next step.
//
// It is in the base layer, and may import only other base packages.
package fault

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Code is the stable part of a failure. Programs match on it.
type Code string

// The codes. docs/conventions.md says what each one means to a caller.
const (
	BadArgs                   Code = "BAD_ARGS"
	NoBrowser                 Code = "NO_BROWSER"
	TabGone                   Code = "TAB_GONE"
	TabClaimed                Code = "TAB_CLAIMED"
	StaleRef                  Code = "STALE_REF"
	NotFound                  Code = "NOT_FOUND"
	Ambiguous                 Code = "AMBIGUOUS"
	NotActionable             Code = "NOT_ACTIONABLE"
	PartlyDone                Code = "PARTLY_DONE"
	DialogOpen                Code = "DIALOG_OPEN"
	NavigationFailed          Code = "NAVIGATION_FAILED"
	PageChanged               Code = "PAGE_CHANGED"
	RestrictedPage            Code = "RESTRICTED_PAGE"
	BuildError                Code = "BUILD_ERROR"
	ScriptError               Code = "SCRIPT_ERROR"
	AdvancedModeRequired      Code = "ADVANCED_MODE_REQUIRED"
	DebuggerUnavailable       Code = "DEBUGGER_UNAVAILABLE"
	CaptureStalled            Code = "CAPTURE_STALLED"
	PolicyDenied              Code = "POLICY_DENIED"
	ApprovalPending           Code = "APPROVAL_PENDING"
	LimitExceeded             Code = "LIMIT_EXCEEDED"
	Timeout                   Code = "TIMEOUT"
	Cancelled                 Code = "CANCELLED"
	OutcomeUnknown            Code = "OUTCOME_UNKNOWN"
	AssertionFailed           Code = "ASSERTION_FAILED"
	EnvironmentNotAllowlisted Code = "ENVIRONMENT_NOT_ALLOWLISTED"
	DriverUnavailable         Code = "DRIVER_UNAVAILABLE"
	AccountNotConfigured      Code = "ACCOUNT_NOT_CONFIGURED"
	Internal                  Code = "INTERNAL"
)

// Codes lists every Code, for the generated TypeScript and the manual.
var Codes = []Code{
	BadArgs, NoBrowser, TabGone, TabClaimed, StaleRef, NotFound, Ambiguous, NotActionable, PartlyDone, DialogOpen,
	NavigationFailed, PageChanged, RestrictedPage, BuildError, ScriptError, AdvancedModeRequired, DebuggerUnavailable,
	CaptureStalled, PolicyDenied, ApprovalPending, LimitExceeded, Timeout, Cancelled, OutcomeUnknown, AssertionFailed,
	EnvironmentNotAllowlisted, DriverUnavailable, AccountNotConfigured, Internal,
}

// Error is a failure with a code. Its message gives the value, the cause and the next step, in whole sentences.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// RefusedCommand is the DevTools Protocol command that Chrome received and answered with an error, if that is the cause.
	RefusedCommand string `json:"refusedCommand,omitzero"`
}

// New formats an Error.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: Clip(fmt.Sprintf(format, args...))}
}

// Clip cuts the middle out of a message that echoes too much. Its start has the cause, and its end the next step.
func Clip(message string) string {
	const head, tail = 6000, 2000
	if len(message) <= head+tail {
		return message
	}
	left := len(message) - head - tail
	return strings.ToValidUTF8(fmt.Sprintf("%s… (%d bytes left out) …%s", message[:head], left, message[head+left:]), "")
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

// Waiting is a context's error, with the request to the browser that it cut short.
type Waiting struct {
	Err  error
	For  string
	Time time.Duration
}

func (w Waiting) Error() string { return w.Err.Error() }
func (w Waiting) Unwrap() error { return w.Err }

// From gives any error a code. It returns nil for nil.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	waiting, isTold := errors.AsType[Waiting](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && isTold:
		return &Error{Code: Timeout, Message: fmt.Sprintf("the browser did not answer in time: the call had waited %v for its answer to %s. "+
			"The page may be busy: try again, or close the tab.", waiting.Time.Round(100*time.Millisecond), waiting.For)}
	case errors.Is(err, context.DeadlineExceeded):
		return &Error{Code: Timeout, Message: "the browser did not answer in time. The page may be busy: try again, or close the tab."}
	case errors.Is(err, context.Canceled):
		return &Error{Code: Cancelled, Message: "the call was cancelled."}
	}
	return &Error{Code: Internal, Message: Clip(err.Error())}
}

// Is reports whether err has one of the codes.
func Is(err error, codes ...Code) bool {
	for _, code := range codes {
		if err != nil && From(err).Code == code {
			return true
		}
	}
	return false
}

// IsRefusalOf reports whether Chrome answered that DevTools Protocol command with an error.
func IsRefusalOf(err error, method string) bool {
	return err != nil && From(err).RefusedCommand == method
}
