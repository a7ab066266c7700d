-- Replaces a group and its roster if they are as they were read, and keeps one player's sets of
-- groups in step.
-- KEYS: group, roster, seasons, the groups that the player is in, those that they have left.
-- ARGV: the group and the roster as they were, then as they will be ('' for none); the group's id;
-- whether the player will be a 'member', has 'left' or is a 'stranger'; the most groups a player.
local group, roster, seasons, groups, left = unpack(KEYS)
local group_was, roster_was, new_group, new_roster, id, standing, most = unpack(ARGV)

local stored_group, stored_roster = redis.call('GET', group) or '', redis.call('GET', roster) or ''
if stored_group == new_group and stored_roster == new_roster then return 'saved' end
if stored_group ~= group_was or stored_roster ~= roster_was then return 'changed' end
local joins = standing == 'member' and redis.call('SISMEMBER', groups, id) == 0
if joins and redis.call('SCARD', groups) >= tonumber(most) then return 'too many' end

if new_group == '' then
  redis.call('DEL', group, roster, seasons)
else
  redis.call('MSET', group, new_group, roster, new_roster)
end
redis.call(standing == 'member' and 'SADD' or 'SREM', groups, id)
redis.call(standing == 'left' and new_group ~= '' and 'SADD' or 'SREM', left, id)
return 'saved'
