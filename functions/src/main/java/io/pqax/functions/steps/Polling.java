package io.pqax.functions.steps;

import com.microsoft.durabletask.TaskOrchestrationContext;
import java.time.Duration;

/** How an orchestration waits for something that an activity can see. The activity decides when to give up. */
public final class Polling {
    private static final long FIRST_PAUSE_MILLIS = 1000;
    private static final StepResult NOT_YET = StepResult.of(StepResult.Status.EMPTY, null);

    /** Each pause is {@code growth} times the one before. Longer pauses cost fewer activities, and more delay. */
    public record Pace(double growth, Duration longestPause) {}

    private Polling() {}

    /** The activity's answer. */
    public static StepResult doneIf(boolean hasHappened) {
        return hasHappened ? StepResult.DONE : NOT_YET;
    }

    /** Gives the activity's first other answer than "not yet", which may be a failure. */
    public static StepResult until(
            TaskOrchestrationContext context, Steps steps, String activity, Object input, Pace pace) {
        long pause = FIRST_PAUSE_MILLIS;
        StepResult answer = steps.call(activity, input);
        while (answer.status() == NOT_YET.status()) {
            context.createTimer(Duration.ofMillis(pause)).await();
            pause = Math.min(pace.longestPause.toMillis(), (long) (pause * pace.growth));
            answer = steps.call(activity, input);
        }
        return answer;
    }
}
