export const BOT_LEVELS = ["beginner", "regular", "expert"] as const;
