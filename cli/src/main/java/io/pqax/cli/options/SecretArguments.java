package io.pqax.cli.options;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Keeps a secret that was typed on the command line out of our messages, and so out of the logs of pipelines. */
final class SecretArguments {
    private static final List<String> REFUSED =
            List.of("--client-secret", "--access-token", "--client-certificate-password");

    private SecretArguments() {}

    /** Why the arguments must not even be parsed, if one is an option that would take a secret. */
    static Optional<String> refusal(String... arguments) {
        return Stream.of(arguments)
                .map(SecretArguments::optionName)
                .filter(REFUSED::contains)
                .findFirst()
                .map(option ->
                        option + " is not accepted: a secret on the command line stays in the shell history and in"
                                + " the list of processes. Put it in an environment variable and give the name of the variable with "
                                + option + "-env.");
    }

    /** A usage error's message, less the value of any option that we do not know, such as {@code --password}. */
    static String message(ParameterException mistake) {
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            Optional<String> option = unmatched.getUnmatched().stream()
                    .filter(word -> word.startsWith("-"))
                    .findFirst();
            if (option.isPresent()) {
                return "Unknown option: '" + optionName(option.get()) + "'";
            }
        }
        return String.valueOf(mistake.getMessage()).replaceAll("(?s)'(-[\\w-]+)=.*'", "'$1'");
    }

    private static String optionName(String argument) {
        return argument.split("[=:\\s]", 2)[0];
    }
}
