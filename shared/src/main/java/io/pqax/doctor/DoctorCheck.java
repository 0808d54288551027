package io.pqax.doctor;

import io.pqax.storage.StorageException;
import org.jspecify.annotations.Nullable;

/** One thing that the doctor tried, and what came of it. */
public record DoctorCheck(
        CheckOutcome outcome,
        String subject,
        String detail,
        @Nullable Cure cure) {
    public enum CheckOutcome {
        OK,
        /** A collection would be whole, but go without some context. */
        WARNING,
        FAILED
    }

    public static DoctorCheck ok(String subject, String detail) {
        return new DoctorCheck(CheckOutcome.OK, subject, detail, null);
    }

    public static DoctorCheck warning(String subject, String detail, Cure cure) {
        return new DoctorCheck(CheckOutcome.WARNING, subject, detail, cure);
    }

    public static DoctorCheck failed(String subject, String detail, Cure cure) {
        return new DoctorCheck(CheckOutcome.FAILED, subject, detail, cure);
    }

    /** Only the status is told where there is one, because the failure's own message lists every possible cure. */
    public static DoctorCheck failed(String subject, StorageException failure, Cure ifDenied, Cure ifMissing) {
        String answer = "The server answered " + (failure.status() + " " + failure.errorCode()).strip() + ".";
        return failed(
                subject, failure.status() == 0 ? failure.getMessage() : answer, Cure.of(failure, ifDenied, ifMissing));
    }
}
