package dev.deltaload.feed.config;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a feed runs by itself, and who hears of trouble.
 *
 * @param schedule a cron line or an interval
 * @param applySchedule when runs that were held on purpose are loaded
 * @param retryFor how long an outside fault is tried again
 * @param webhook the URL that hears of failed, held and overdue runs, and of rejects
 */
public record ScheduleConfig(
    @Nullable String schedule,
    @Nullable String applySchedule,
    @Nullable Duration retryFor,
    @Nullable String webhook)
    implements Inline {}
