package io.pqax.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pqax.PqaxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void aLibrarysMessageIsInNeitherTheDescriptionNorTheTrace() {
        Throwable failure = catchThrowable(() -> Integer.parseInt("hunter2"));
        Throwable wrapped = new UncheckedIOException(new IOException("hunter2", failure));

        assertThat(Failures.describe(failure)).startsWith("Unexpected java.lang.NumberFormatException at FailuresTest");
        assertThat(Failures.describe(wrapped)).startsWith("Unexpected").doesNotContain("hunter2");
        assertThat(Failures.trace(wrapped))
                .contains("Caused by: java.lang.NumberFormatException", "Integer.parseInt")
                .doesNotContain("hunter2");
    }

    @Test
    void ourOwnWordsAreShown() {
        assertThat(Failures.describe(new PqaxException("Grant the role."))).isEqualTo("Grant the role.");
        assertThat(Failures.describe(new IllegalArgumentException("Give a level.")))
                .isEqualTo("Give a level.");
        assertThat(Failures.describe(new UncheckedIOException(new AccessDeniedException("out"))))
                .isEqualTo("Cannot use out: this user has no permission for it");
    }
}
