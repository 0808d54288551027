package io.pqax.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.TokenRequestContext;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

/** Credentials are built here but never asked for a token, which would go to Entra or a metadata address. */
class IdentityOptionsTest {
    private static final Map<String, String> VARIABLES = Map.of("SET", "Bearer abc\r\n", "JSON", "{ \"hunter2\" }");

    @Command
    static final class Host {
        @Mixin
        final IdentityOptions identity = new IdentityOptions(VARIABLES::get);
    }

    private static IdentityOptions parse(String arguments) {
        Host host = new Host();
        new CommandLine(host).parseArgs(arguments.isEmpty() ? new String[0] : arguments.split(" "));
        return host.identity;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                      | DeviceCodeCredential
            --browser --tenant t                                    | InteractiveBrowserCredential
            --azure-cli                                             | AzureCliCredential
            --managed-identity --client-id c                        | ManagedIdentityCredential
            --env-credential                                        | EnvironmentCredential
            --client-id c --tenant t --client-secret-env SET        | ClientSecretCredential
            --client-id c --tenant t --client-certificate pom.xml   | ClientCertificateCredential
            """)
    void eachIdentityGivesItsCredential(String arguments, String credential) {
        assertThat(parse(arguments).credential().getClass().getSimpleName()).isEqualTo(credential);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --azure-cli --browser                                   | --azure-cli and --browser are two identities
            --client-id c                                           | --client-id goes with
            --client-id c --client-secret-env SET                   | needs --client-id and --tenant
            --client-id c --tenant t --client-secret-env hunter2    | is not set, or is empty
            --client-id c --tenant t --client-certificate hunter2   | does not exist
            --access-token-env hunter2.x                            | never the secret itself
            --access-token-env JSON                                 | the token alone
            --access-token-env SET --tenant t                       | do not apply to --access-token-env
            --managed-identity --tenant t                           | does not apply to --managed-identity
            --tenant hunter2~                                       | id or domain name
            --client-certificate-password-env SET                   | goes with --client-certificate
            """)
    void mistakeIsAUsageErrorThatQuotesNoValue(String arguments, String message) {
        assertThatThrownBy(() -> parse(arguments).check(true))
                .isInstanceOf(ParameterException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void identityForALocalSourceIsAUsageError() {
        assertThatThrownBy(() -> parse("--azure-cli").check(false)).hasMessageContaining("--workspace and --adls only");
    }

    @Test
    void pastedTokenLosesItsPrefixAndLineEnd() {
        assertThat(parse("--access-token-env SET")
                        .credential()
                        .getTokenSync(new TokenRequestContext())
                        .getToken())
                .isEqualTo("abc");
    }

    @ParameterizedTest
    @CsvSource({"--client-secret hunter2", "--access-token=hunter2", "--tenant --client-certificate-password hunter2"})
    void optionForASecretIsRefusedWithTheWayOut(String arguments) {
        assertThat(SecretArguments.refusal(arguments.split(" ")))
                .get()
                .asString()
                .endsWith("-env.")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "--password hunter2, --password",
        "--token=hunter2, --token",
        "--tenant --client-id=hunter2, --client-id"
    })
    void parsersOwnErrorNamesTheOptionButNotItsValue(String arguments, String option) {
        assertThatThrownBy(() -> parse(arguments))
                .isInstanceOfSatisfying(
                        ParameterException.class,
                        mistake -> assertThat(SecretArguments.message(mistake))
                                .contains(option)
                                .doesNotContain("hunter2"));
    }
}
