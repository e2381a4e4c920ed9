package motion

import (
	"cmp"
	"slices"

	"github.com/baize-games/baize/internal/refusal"
)

const maxAttempts = 64

// check refuses a settlement that no game under these rules can have had. Each list of
// checks gives its first failure, and bounds a count before anything is computed from it.
func (s Settlement) check(cfg Config) error {
	err := cmp.Or(within("activeDurationMs", s.ActiveMs, cfg.DurationMs), within("trackingDurationMs", s.TrackingMs, s.ActiveMs))
	timeUp := s.ActiveMs == cfg.DurationMs
	switch {
	case err != nil:
		return err
	case s.Mode == Ball:
		return s.checkBall(cfg.Ball, timeUp)
	case s.Mode == Fruit:
		return s.checkFruit(cfg.Fruit, timeUp)
	default:
		return s.checkBaduanjin(cfg.Baduanjin.Stages)
	}
}

func (s Settlement) checkBall(rules *BallRules, timeUp bool) error {
	ball := s.Summary.Ball
	score := ball.TargetsHit * rules.PointsPerTarget
	if ball.ReachedEnd {
		score += rules.FinishBonus
	}
	return cmp.Or(
		within("targetsHit", ball.TargetsHit, rules.Targets),
		within("collisions", ball.Collisions, s.ActiveMs), // a contact lasts a millisecond at least
		require(!ball.ReachedEnd || s.ActiveMs >= rules.CourseMs, "the course takes at least %d ms", rules.CourseMs),
		s.checkScore(score),
		s.checkStatus(ball.ReachedEnd || timeUp),
	)
}

func (s Settlement) checkFruit(rules *FruitRules, timeUp bool) error {
	fruit, thrown := s.Summary.Fruit, s.ActiveMs/rules.SpawnIntervalMs+1
	return cmp.Or(
		within("cutCount", fruit.CutCount, thrown),
		within("missCount", fruit.MissCount, thrown-fruit.CutCount),
		within("maxCombo", fruit.MaxCombo, fruit.CutCount),
		s.checkScore(fruit.CutCount*rules.PointsPerCut),
		s.checkStatus(timeUp),
	)
}

func (s Settlement) checkBaduanjin(stages []BaduanjinStage) error {
	if err := within("the number of attempts", int64(len(s.Attempts)), maxAttempts); err != nil {
		return err
	}
	passed, unspent := 0, s.TrackingMs
	for i, attempt := range s.Attempts {
		if passed == len(stages) {
			return invalid("attempt %d comes after the last stage", i+1)
		}
		due := stages[passed]
		if err := cmp.Or(
			require(attempt.BaduanjinStep == due.BaduanjinStep, "attempt %d must be at %s of %s", i+1, due.Stage, due.Action),
			require(attempt.HeldMs >= 0 && attempt.HeldMs <= unspent, "the holds must fit into trackingDurationMs"),
			require(attempt.Completed == (attempt.HeldMs >= due.HoldMs), "attempt %d is completed exactly if it was held for %d ms", i+1, due.HoldMs),
		); err != nil {
			return err
		}
		unspent -= attempt.HeldMs
		if attempt.Completed {
			passed++
		}
	}
	return cmp.Or(
		require(s.Score == nil, "an exercise has no score"),
		require(slices.Equal(s.Summary.Baduanjin.Forms, formsAfter(stages, passed)), "the forms must sum up the attempts"),
		s.checkStatus(passed == len(stages)),
	)
}

// formsAfter returns the progress of someone who has passed so many of the stages.
func formsAfter(stages []BaduanjinStage, passed int) (forms []BaduanjinForm) {
	for i, stage := range stages {
		if i == 0 || stage.Action != stages[i-1].Action {
			forms = append(forms, BaduanjinForm{Action: stage.Action})
		}
		form := &forms[len(forms)-1]
		if form.Completed = i < passed; form.Completed {
			form.CompletedStages++
		}
	}
	return forms
}

func (s Settlement) checkScore(want int64) error {
	return require(s.Score != nil && *s.Score == want, "the score for these counts is %d", want)
}

func (s Settlement) checkStatus(completed bool) error {
	want := Aborted
	if completed {
		want = Completed
	}
	return require(s.Status == want, "the status must be %s", want)
}

func within(name string, n, most int64) error {
	return require(n >= 0 && n <= most, "%s must be from 0 to %d", name, most)
}

func require(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return invalid(format, args...)
}

func invalid(format string, args ...any) error {
	return refusal.New(refusal.Illegal, "invalid_result", "The result is not valid: "+format+".", args...)
}
