-- Starts a new edition, which ends any earlier rebuild. KEYS: editions. Returns its number.
redis.call('HSET', KEYS[1], 'drafted', 0)
return redis.call('HINCRBY', KEYS[1], 'draft', 1)
