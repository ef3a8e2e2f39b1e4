package io.logloom.runnables.pipeline;

import com.google.common.base.Ticker;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.store.Store;
import org.apache.hadoop.conf.Configuration;

/** What a saver shares with its pipelines. All of it is safe for many threads. */
public record PipelineHost(
    Settings settings,
    Member member,
    Configuration hadoop,
    Coordination coordination,
    Store store,
    Topic topic,
    Ticker ticker) {}
