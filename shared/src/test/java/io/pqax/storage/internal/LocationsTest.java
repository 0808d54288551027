package io.pqax.storage.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.storage.DfsFiles;
import io.pqax.storage.DfsServer;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.azure.Address;
import io.pqax.storage.internal.azure.AzureEntries;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here makes a request. */
class LocationsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            abfss://c@a.dfs.core.windows.net/t, wasbs://c@a.blob.core.windows.net/t/x/f, x/f
            abfss://c@a.dfs.core.windows.net/t, https://A.blob.core.windows.net/c/t/f,   f
            abfss://c@a.dfs.core.windows.net/t, abfs://c@a.dfs.core.windows.net/t/,      ''
            abfss://c@a.dfs.core.windows.net/t, abfss://c@b.dfs.core.windows.net/t/f,
            abfss://c@a.dfs.core.windows.net/t, abfss://c@a.dfs.core.windows.net/t2/f,
            abfss://c@a.dfs.core.windows.net/t, abfss://c@a.dfs.core.windows.net/t/../f,
            abfss://c@a.dfs.core.windows.net/t, /c/t/f,
            /lake/t,                            file:///lake/t/./f,                      f
            /lake/t,                            file:/lake/t/a=%41/f,                    a=%41/f
            C:\\lake\\t,                        file:///C:/lake/t/f,                     f
            s3://bucket/t,                      s3://bucket/t/f,                         f
            """)
    void fileIsBelowATableHoweverItIsSpelled(String table, String file, String relative) {
        assertThat(Locations.relativize(table, file)).isEqualTo(relative);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            HTTPS://A.dfs.core.windows.net:443/c//f/,      abfss://c@a.dfs.core.windows.net/f,          false, https://a.blob.core.windows.net
            https://a.blob.core.windows.net/c,             abfss://c@a.blob.core.windows.net,           true,  https://a.blob.core.windows.net
            abfss://A b@onelake.dfs.fabric.microsoft.com/i, abfss://A b@onelake.dfs.fabric.microsoft.com/i, false, https://onelake.blob.fabric.microsoft.com
            https://a.dfs.example.org/c,                   abfss://c@a.dfs.example.org,                 false, https://a.dfs.example.org
            https://127.0.0.1:1/devstoreaccount1/c/f,      https://127.0.0.1:1/devstoreaccount1/c/f,    true,  https://127.0.0.1:1/devstoreaccount1
            """)
    void locationGivesItsKindOfAccountAndOpensAgain(String given, String location, boolean isFlat, String writesGoTo) {
        Address address = Address.parse(given);

        assertThat(address.location()).isEqualTo(location);
        assertThat(address.isFlat()).isEqualTo(isFlat);
        assertThat(address.blobEndpoint()).isEqualTo(writesGoTo);
        assertThat(Address.parse(location)).isEqualTo(address);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://host/secret,               Plain http is refused
            s3://secret/t,                    must be https
            https://user:secret@host/c,       must be https
            https://host/c?sv=1&sig=secret,   shared access signature
            https://host/c/../secret,         must not hold
            https://host/,                    names no container
            """)
    void unsafeLocationIsRefusedAndNotQuoted(String location, String message) {
        Storage storage = new Storage(() -> DfsServer.credential(""), new Traffic(1));

        assertThatThrownBy(() -> storage.open(location))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Property(seed = "1", tries = 300)
    void anyNameSurvivesTheUrl(@ForAll String name) {
        assertThat(URI.create("https://host/" + Address.escape(name)).getPath()).isEqualTo("/" + name);
    }

    @Property(seed = "1", tries = 300)
    void anyDateReadsAsTheJdkWroteIt(@ForAll @LongRange(max = 4_000_000_000L) long seconds) throws IOException {
        assertThat(AzureEntries.millis(DfsFiles.HTTP_DATE.format(Instant.ofEpochSecond(seconds))))
                .isEqualTo(seconds * 1000);
    }
}
