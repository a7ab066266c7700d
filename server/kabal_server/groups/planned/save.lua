-- Replaces a group's schedule if it is as it was read, and notes when a node must next look at it.
-- KEYS: the schedule, the due set.
-- ARGV: the schedule as it was and as it will be ('' for none), the group's id, when it is due.
local schedule, due = KEYS[1], KEYS[2]
local was, new, group, due_at = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

local stored = redis.call('GET', schedule) or ''
if stored ~= was and stored ~= new then return 0 end

if new == '' then
  redis.call('DEL', schedule)
  redis.call('ZREM', due, group)
else
  if stored ~= new then redis.call('SET', schedule, new) end
  redis.call('ZADD', due, due_at, group)
end
return 1
