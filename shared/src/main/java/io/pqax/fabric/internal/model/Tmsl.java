package io.pqax.fabric.internal.model;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@code model.bim}: the whole model as JSON, alone or inside a script that creates it. */
public final class Tmsl {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(
                    String.class, text -> text.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(
                    List.class, list -> list.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP)))
            .build();

    /** A database, or a command around one. */
    private record Wrapper(
            @Nullable Definition model,

            @JsonAlias({"create", "createOrReplace"}) @Nullable
            Wrapper database) {}

    private Tmsl() {}

    /** Reads the file, or throws a {@link ModelException}. */
    public static SemanticModel read(String name, byte[] file) {
        try {
            Wrapper wrapper = MAPPER.readValue(ModelText.decode(file), Wrapper.class);
            for (; wrapper != null; wrapper = wrapper.database) {
                if (wrapper.model != null) {
                    return wrapper.model.toModel(name);
                }
            }
        } catch (JsonProcessingException malformed) {
            JsonLocation at = malformed.getLocation();
            throw new ModelException(
                    "It is not a model in JSON" + (at == null ? "." : ": see line " + at.getLineNr() + "."));
        }
        throw new ModelException("Its JSON has no member 'model'.");
    }
}
