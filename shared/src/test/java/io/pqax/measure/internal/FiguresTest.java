package io.pqax.measure.internal;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|0 B",
                "1023|1,023 B",
                "1024|1.00 KB",
                "1029.12|1.01 KB",
                "10239|10.00 KB",
                "102400|100 KB",
                "-6000|-5.86 KB",
                "NaN|n/a"
            })
    void aSizeHasThreeDigitsChosenBeforeRounding(double bytes, String text) {
        assertThat(Figures.size(bytes)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.0%", "0.0004, <0.1%", "0.0005, 0.1%", "1, 100.0%"})
    void aTinyShareIsNotZero(double share, String text) {
        assertThat(Figures.share(share)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"25.0, 25", "-0.0, 0", "0.0001, 0.0001", "0.000025, 2.5e-05", "-1e-10, -1e-10", "12345678.5, 12345678.5"
    })
    void anExactNumberHasAnExponentOnlyWhenTiny(double value, String text) {
        assertThat(Figures.exact(value)).isEqualTo(text);
    }

    @Property(seed = "1")
    void anExactNumberReadsBack(@ForAll long digits, @ForAll @IntRange(min = -120, max = 20) int scale) {
        double value = Math.scalb((double) digits, scale);
        assertThat(Double.parseDouble(Figures.exact(value))).isEqualTo(value);
    }
}
