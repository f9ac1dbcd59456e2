package rules

import "github.com/looplint/looplint/internal/evidence"

// Judges says, by rule id, what counts as seeing each fault in a run.
var Judges = map[string]*evidence.Judge{
	"await-race":               &awaitRaceJudge,
	"blocking-call":            &blockingCallJudge,
	"busy-wait":                &busyWaitJudge,
	"child-exit-before-output": &childExitBeforeOutputJudge,
	"child-pipe-not-drained":   &childPipeNotDrainedJudge,
	"child-send-without-ipc":   &childSendWithoutIPCJudge,
	"detached-child-attached":  &detachedChildAttachedJudge,
	"emit-before-listen":       &emitBeforeListenJudge,
	"emit-recursion":           &emitRecursionJudge,
	"exit-drops-work":          &exitDropsWorkJudge,
	"interval-overlap":         &intervalOverlapJudge,
	"io-race":                  &ioRaceJudge,
	"late-rejection-handler":   &lateRejectionHandlerJudge,
	"listener-leak":            &listenerLeakJudge,
	"maybe-sync-callback":      &maybeSyncCallbackJudge,
	"microtask-starvation":     &microtaskStarvationJudge,
	"missed-event":             &missedEventJudge,
	"read-before-ready":        &readBeforeReadyJudge,
	"tick-promise-order":       &tickPromiseOrderJudge,
	"timeout-immediate-race":   &timeoutImmediateRaceJudge,
	"timeout-not-cleared":      &timeoutNotClearedJudge,
	"timeout-zero-loop":        &timeoutZeroLoopJudge,
	"timer-overflow":           &timerOverflowJudge,
	"write-not-finished":       &writeNotFinishedJudge,
}
