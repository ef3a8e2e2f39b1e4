package io.logloom.core.kafka;

/** Distinguishes a topic from others of the same name, created earlier or on other brokers. */
public record TopicIdentity(String clusterId, String name, String topicId) {}
