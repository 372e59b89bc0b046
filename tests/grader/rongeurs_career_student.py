"""A student's server for the whole Rongeurs course, with its own mistakes and liberties."""

from types import SimpleNamespace

from tests.grader.rongeurs_student import RongeursStudent, refuse

# Each of these bugs puts another number in the place of the right one.
NUMBERS = {
    "agent gains 20,000 followers": (8000, 20_000, "reality-show"),
    "show pays 5,000": (50_000, 5000, "reality-show"),
    "rumours stop at 10": (15, 10, "false-rumour"),
    "scandal keeps 40%": (60, 40, "scandal"),
    "scandal needs 59": (60, 59, "scandal"),
    "complaint keeps 70%": (30, 70, "complaint"),
    "promotion needs 8,000 followers": (9000, 8000, "promotion"),
    "promotion needs no reputation": (60, 0, "promotion"),
    "show idles for 3 turns": (2, 3, "unavailable-actor"),
    "scandal idles for 1 turn": (2, 1, "unavailable-actor"),
    "complaint idles for 2 turns": (3, 2, "unavailable-actor"),
    "base of 50,000": (500_000, 50_000, "box-office"),
    "agent's bonus of 3%": (2, 3, "bonuses"),
    "eliminated at 15": (15, 16, "thresholds"),
    "eliminated under 14": (15, 14, "thresholds"),
    "followers never eliminate": (1000, -99_999, "thresholds"),
}
CAREER_BUGS = {name: story for name, (_, _, story) in NUMBERS.items()} | {
    "agent is not paid": "agent-fee",
    "fee is the actor's salary": "agent-fee",
    "movie answers 201": "movie-request",
    "newest movie first": "movie-enter",
    "new movie auditions at once": "movie-enter",
    "all movies enter": "movie-unique",
    "titles ignore case": "movie-unique",
    "second movie waits": "movie-unique",
    "agents audition": "auditions",
    "films with one actor": "auditions",
    "candidates stay listed": "casting",
    "cast stays listed": "casting",
    "ratio is rounded": "casting-a",
    "type A looks at salaries": "casting-a",
    "type B takes the dearest": "casting-b",
    "cast stays in other auditions": "two-movies",
    "filming actors audition": "two-movies",
    "salary paid twice": "movie-salary",
    "shared agent counts twice": "box-office",
    "agents do not count": "box-office",
    "bonus every turn": "bonuses",
    "shared agent gets one bonus": "bonuses",
    "bonus loses its cents": "lost-role",
    "absent target refused": "action-request",
    "rumours counted by sender": "false-rumour",
    "followers rounded to nearest": "scandal",
    "gossip may complain": "complaint",
    "complaint keeps contacts": "complaint-contacts",
    "same sender kept": "action-conflict",
    "same target kept": "action-conflict",
    "discarded action blocks": "action-conflict",
    "rumour on nobody counts": "action-absent",
    "promotion is never spent": "promotion",
    "promotions do not stack": "promotion",
    "longer period stays": "unavailable-actor",
    "sued actor stays in the cast": "unavailable-actor",
    "leaves after filming too": "lost-role",
    "sued agent keeps its actors": "unavailable-agent",
    "idle agent makes offers": "unavailable-agent",
    "idle actor cannot sign": "unavailable-agent",
    "actor takes a better agent": "loyalty",
    "failed action is not sued": "lawsuit",
    "lawsuit dated a turn early": "lawsuit",
    "count includes settled lawsuits": "lawsuit-count",
    "hires in the same turn": "hiring",
    "hires any lawyer": "hiring",
    "actors never hire": "hiring",
    "hires the least reputable": "lawyer-choice",
    "lawyers' names ignore case": "lawyer-choice",
    "newest lawsuit settled": "settlement",
    "all lawsuits settled at once": "settlement",
    "never busy": "busy",
    "lawyer is not paid": "lawyer-fee",
    "lawyer takes two clients": "lawyer-clients",
    "sued lawyer is hired": "lawyer-clients",
    "sued lawyer keeps its client": "lawyer-clients",
    "idle lawyer loses its client": "lawyer-clients",
    "once sued, never available": "back-to-work",
    "eliminates before actions": "thresholds",
    "lawsuits outlive": "elimination-career",
    "auditions outlive": "elimination-career",
    "agent lists an eliminated actor": "elimination-career",
    "reset keeps the movies": "reset-career",
    "reset keeps the lawsuits": "reset-career",
    "upkeep before fees": "agent-fee",
    "newest agent wins": "hamstrology-rumour",
    "box office follows the followers": "box-office",
    "latecomers are cast": "casting",
    "settles as it is hired": "hiring",
    "actions run backwards": "scandal",
    "refused request waits": "contact-rumour",
    "agents accept by order of entry": "contact-rumour",
    "failed scandal idles": "unavailable-actor",
    "failed complaint idles": "unavailable-actor",
    "sued actor pays no agent": "lawyer-fee",
    "title checked first": "invalid-movie",
    "refused action blocks": "invalid-action",
}
CAREER_VARIATIONS = (
    "movies after actions",
    "movies after arrivals",
    "no bonuses",
    "recasts",
    "dropped actors retire",
    "eliminated actors count",
    "agents cannot promote",
    "repeated title takes the slot",
    "null target blocks",
    "complaint cuts one way",
    "debts",
    "lawyers are never idle",
    "parties stay bound",
    "richest hires first",
    "ties go to the latest",
    "money as floats",
)


class CareerStudent(RongeursStudent):
    SPEC = "rongeurs-career"
    ROUTES = RongeursStudent.ROUTES | {
        "POST /movies": "propose",
        "GET /movies": "list_movies",
        "POST /actions": "post_action",
        "GET /lawsuits": "list_lawsuits",
    }
    BUGS = RongeursStudent.BUGS | CAREER_BUGS
    VARIATIONS = RongeursStudent.VARIATIONS + CAREER_VARIATIONS

    def __init__(self, *switches, **options):
        super().__init__(*switches, **options)
        self.movies, self.proposals, self.actions, self.posted, self.lawsuits = [], [], [], [], []

    def number(self, bug):
        return NUMBERS[bug][self.has(bug)]

    def reset(self, body):
        self.proposals = []
        self.movies = self.movies if self.has("reset keeps the movies") else []
        self.lawsuits = self.lawsuits if self.has("reset keeps the lawsuits") else []
        self.actions, self.posted = [], []
        return super().reset(body)

    def propose(self, body):
        if body["type"] not in ("A", "B") and (body.get("title") or not self.has("title checked first")):
            refuse(400, "INVALID_MOVIE_TYPE", "The movie type is invalid.")
        if not body.get("title"):
            refuse(400, "INVALID_TITLE", "Invalid title.")
        self.proposals.append(body)
        return (201 if self.has("movie answers 201") else 200), None

    def post_action(self, body):
        action = sender, code, target = body["from"], body["actionCode"], body.get("to") or None
        if code not in ("RS", "PO", "FR", "SC", "PL"):
            if self.has("refused action blocks"):
                self.actions.append((sender, "PO", target))
            refuse(400, "INVALID_ACTION_CODE", "The action code is invalid.")
        if not sender or "/" in (target or "") or ("to" not in body and self.has("absent target refused")):
            refuse(400, "INVALID_NAME", "Invalid name.")
        earlier = self.posted if self.has("discarded action blocks") else self.actions
        same_sender = any(other[0] == sender for other in earlier) and not self.has("same sender kept")
        same_target = any(other[2] == target for other in earlier) and not self.has("same target kept")
        if not same_sender and not (same_target and (target or self.has("null target blocks"))):
            self.actions.append(action)
        self.posted.append(action)
        return 200, None

    def read(self, body, name):
        one = self.find(self.characters, name)
        count = one.times_sued if self.has("count includes settled lawsuits") else len(self.get_suits(one))
        money = float(one.balance) if self.has("money as floats") else one.balance
        return 200, super().read(body, name)[1] | {"nbLawsuits": count, "bankBalance": money}

    def get_status(self, one):
        return "busy" if self.get_clients(one) and not self.has("never busy") else super().get_status(one)

    def list_movies(self, _):
        return 200, [
            self.show(
                title=movie.title,
                type=movie.type,
                potentialCasting=[one.name for one in movie.candidates],
                casting=[one.name for one in movie.cast if movie.stage == 2 or self.has("cast stays listed")],
                boxOffice=movie.box_office,
            )[1]
            for movie in (self.movies[::-1] if self.has("newest movie first") else self.movies)
        ]

    def list_lawsuits(self, _):
        return 200, [
            {"turnNumber": turn, "characterName": one.name, "actionCode": code, "lawyerName": one.lawyer}
            for turn, one, code in self.lawsuits
        ]

    def admit(self, body):
        one = super().admit(body)
        one.lawyer, one.back, one.times_sued, one.rumours = None, 0, 0, 0
        one.entered = self.turn
        one.is_promoted = one.has_gossiped = one.was_dropped = False

    def get_suits(self, one):
        return [suit for suit in self.lawsuits if suit[1] is one]

    def get_clients(self, lawyer):
        return [one for one in self.characters.values() if one.lawyer == lawyer.name]

    def is_available(self, one):
        is_marked = one.times_sued and self.has("once sued, never available")
        return self.turn >= one.back and not self.get_suits(one) and not is_marked

    def can_offer(self, agent, actor):
        is_free = not self.get_suits(agent) if self.has("idle agent makes offers") else self.is_available(agent)
        return is_free and super().can_offer(agent, actor)

    def wants_offers(self, actor):
        if self.has("idle actor cannot sign") and not self.is_available(actor):
            return False
        return super().wants_offers(actor) or self.has("actor takes a better agent")

    def accepts(self, receiver, sender):
        if receiver.type == "chinchilla" and self.has("agents accept by order of entry"):
            return sender.entered >= receiver.entered
        return super().accepts(receiver, sender)

    def turn_down(self, request):
        if self.has("refused request waits"):
            self.requests.append(request)

    def choose(self, actor, offers):
        if self.has("newest agent wins"):
            offers = list({agent.name[0]: agent for agent in offers}.values())
        chosen, current = super().choose(actor, offers), self.characters.get(actor.agent)
        gaps = [abs(ord(agent.name[0]) - ord(actor.name[0])) for agent in (chosen, current or chosen)]
        return current if current and gaps[1] <= gaps[0] else chosen

    def run_steps(self):
        steps = [self.pay_fees, self.pay_upkeep, self.settle, self.hire, self.run_actions, self.eliminate]
        if self.has("hires in the same turn"):
            steps[3:5] = self.run_actions, self.hire
        if self.has("upkeep before fees"):
            steps[:2] = self.pay_upkeep, self.pay_fees
        if self.has("settles as it is hired"):
            steps[2:4] = self.hire, self.settle
        if self.has("eliminates before actions"):
            steps[4:6] = self.eliminate, self.run_actions
        steps += [self.admit_all, self.answer_requests, self.admit_movie, self.make_offers]
        place = 8 if self.has("movies after arrivals") else 5 if self.has("movies after actions") else 0
        steps.insert(place, self.advance_movies)
        for step in (self.lose_followers, *steps):
            step()

    def pay_upkeep(self):
        super().pay_upkeep()
        for one in () if self.has("debts") else self.characters.values():
            one.balance = max(one.balance, 0)

    def pay_fees(self):
        for role in ("agent", "lawyer"):
            for one in self.characters.values():
                if role == "agent" and self.has("sued actor pays no agent") and self.get_suits(one):
                    continue
                if payee := self.characters.get(getattr(one, role)):
                    fee = one.salary if role == "agent" and self.has("fee is the actor's salary") else payee.salary
                    fee = fee if self.has("debts") else min(fee, one.balance)
                    one.balance -= fee
                    payee.balance += 0 if self.has(f"{role} is not paid") else fee

    def admit_movie(self):
        fold = str.lower if self.has("titles ignore case") else str
        proposals, self.proposals = self.proposals, []
        for index, body in enumerate(proposals):
            if fold(body["title"]) in [fold(movie.title) for movie in self.movies]:
                if self.has("repeated title takes the slot"):
                    return
                continue
            self.movies.append(movie := SimpleNamespace(**body, stage=0, candidates=[], cast=[], box_office=0))
            if self.has("new movie auditions at once"):
                self.advance(movie)
            if not self.has("all movies enter"):
                self.proposals = proposals[index + 1 :] if self.has("second movie waits") else []
                return

    def advance_movies(self):
        for movie in self.movies:
            self.advance(movie)

    def list_free_actors(self):
        filming = [one.name for movie in self.movies if movie.stage == 2 for one in movie.cast]
        return [
            one
            for one in self.list("hamster") + (self.list("chinchilla") if self.has("agents audition") else [])
            if self.is_available(one)
            and (one.name not in filming or self.has("filming actors audition"))
            and not (one.was_dropped and self.has("dropped actors retire"))
        ]

    def advance(self, movie):
        needed = 1 if self.has("films with one actor") else 2
        if movie.stage == 2 and len(movie.cast) < 2 and self.has("recasts"):
            movie.stage, movie.cast = 0, []
        if movie.stage == 0 or (movie.stage == 1 and len(movie.candidates) < needed):
            movie.stage, movie.candidates = 1, self.list_free_actors()
            return
        if movie.stage == 1:
            self.choose_cast(movie)
        if movie.stage == 2 or (movie.stage == 3 and self.has("salary paid twice")):
            for one in movie.cast:
                one.balance += one.salary
        if movie.stage == 3 or (movie.stage > 3 and self.has("box office follows the followers")):
            self.count_box_office(movie)
        if movie.stage == 4 or (movie.stage > 4 and self.has("bonus every turn")):
            self.pay_bonuses(movie)
        movie.stage += 1

    def choose_cast(self, movie):
        def rank(one):
            if movie.type == "B":
                return -one.salary if self.has("type B takes the dearest") else one.salary
            if self.has("type A looks at salaries"):
                return one.salary
            return -(one.followers // one.salary if self.has("ratio is rounded") else one.followers / one.salary)

        if self.has("latecomers are cast"):
            movie.candidates = self.list_free_actors()
        movie.cast = sorted(movie.candidates[:: -1 if self.has("ties go to the latest") else 1], key=rank)[:2]
        for other in () if self.has("cast stays in other auditions") else self.movies:
            if other is not movie:
                other.candidates = [one for one in other.candidates if one not in movie.cast]
        movie.candidates = movie.candidates if self.has("candidates stay listed") else []

    def list_agents(self, movie, *, once):
        names = [one.agent for one in movie.cast if one.agent in self.characters]
        return [self.characters[name] for name in (set(names) if once else names)]

    def count_box_office(self, movie):
        agents = self.list_agents(movie, once=not self.has("shared agent counts twice"))
        team = movie.cast + ([] if self.has("agents do not count") else agents)
        doublings = sum(one.is_promoted for one in team)
        doublings = min(doublings, 1) if self.has("promotions do not stack") else doublings
        movie.box_office = (self.number("base of 50,000") + 10 * sum(one.followers for one in team)) * 2**doublings
        for one in () if self.has("promotion is never spent") else team:
            one.is_promoted = False

    def pay_bonuses(self, movie):
        agents = self.list_agents(movie, once=self.has("shared agent gets one bonus"))
        shares = [(one, 5) for one in movie.cast] + [(one, self.number("agent's bonus of 3%")) for one in agents]
        for one, percent in () if self.has("no bonuses") else shares:
            bonus = movie.box_office * percent / 100
            one.balance += int(bonus) if self.has("bonus loses its cents") else bonus

    def settle(self):
        for one in self.characters.values():
            if one.lawyer in self.characters:
                suits = self.get_suits(one)[:: -1 if self.has("newest lawsuit settled") else 1]
                settled = suits if self.has("all lawsuits settled at once") else suits[:1]
                self.lawsuits = [suit for suit in self.lawsuits if not any(suit is other for other in settled)]
                one.lawyer = one.lawyer if self.get_suits(one) else None

    def can_be_hired(self, rat):
        if self.get_clients(rat) and not self.has("lawyer takes two clients"):
            return False
        is_idle = self.turn < rat.back and not self.has("lawyers are never idle")
        return not is_idle and (not self.get_suits(rat) or self.has("sued lawyer is hired"))

    def hire(self):
        def rank(rat):
            sign = 1 if self.has("hires the least reputable") else -1
            return sign * rat.reputation, rat.name.lower() if self.has("lawyers' names ignore case") else rat.name

        everyone = sorted(self.characters.values(), key=lambda one: one.balance)
        for one in everyone[:: -1 if self.has("richest hires first") else 1]:
            through_agent = one.type == "hamster" and not self.has("actors never hire")
            network = self.characters.get(one.agent) if through_agent else one
            if network and self.get_suits(one) and not one.lawyer:
                knows_all = network.contacts and self.has("hires any lawyer") and one.type == "chinchilla"
                rats = [
                    rat for rat in self.list("rat") if rat is not one and (knows_all or rat.name in network.contacts)
                ]
                if free := [rat for rat in rats if self.can_be_hired(rat)]:
                    one.lawyer = min(free, key=rank).name

    def run_actions(self):
        actions, self.actions, self.posted = self.actions, [], []
        for sender_name, code, target_name in actions[:: -1 if self.has("actions run backwards") else 1]:
            sender, target = self.characters.get(sender_name), self.characters.get(target_name)
            if not sender:
                continue
            if code == "RS":
                sender.balance += self.number("show pays 5,000")
                sender.followers += 20_000 if sender.type == "hamster" else self.number("agent gains 20,000 followers")
                self.hurt(sender, 100, self.number("show idles for 3 turns"))
            elif code == "PO":
                self.promote(sender)
            elif target:
                if self.attack(sender, code, target) or not self.has("failed action is not sued"):
                    self.sue(sender, code)
            elif code == "FR" and self.has("rumour on nobody counts"):
                sender.has_gossiped = True

    def promote(self, one):
        may = one.type == "hamster" or (one.type == "chinchilla" and not self.has("agents cannot promote"))
        is_known = one.followers >= self.number("promotion needs 8,000 followers")
        one.is_promoted |= may and is_known and one.reputation >= self.number("promotion needs no reputation")

    def attack(self, sender, code, target):
        if code == "FR":
            counted = sender if self.has("rumours counted by sender") else target
            counted.rumours += 1
            target.reputation -= min(5 * counted.rumours, self.number("rumours stop at 10"))
            sender.has_gossiped = True
        elif code == "SC" and sender.reputation >= self.number("scandal needs 59"):
            self.hurt(target, self.number("scandal keeps 40%"), self.number("scandal idles for 1 turn"))
        elif code == "PL" and (not sender.has_gossiped or self.has("gossip may complain")):
            self.hurt(target, self.number("complaint keeps 70%"), self.number("complaint idles for 2 turns"))
            if not self.has("complaint keeps contacts"):
                for name in () if self.has("complaint cuts one way") else target.contacts:
                    self.characters[name].contacts.remove(target.name)
                target.contacts = []
        else:
            if self.has("failed scandal idles" if code == "SC" else "failed complaint idles"):
                target.back = self.turn + 2
            return False
        return True

    def sue(self, one, code):
        self.lawsuits.append((self.turn - self.has("lawsuit dated a turn early"), one, code))
        one.times_sued += 1
        self.leave_movies(one, keeps_role=self.has("sued actor stays in the cast"))
        if not self.has("sued agent keeps its actors"):
            self.drop_actors(one)
        if not self.has("sued lawyer keeps its client"):
            self.drop_clients(one)

    def hurt(self, one, percent, turns):
        one.reputation -= 10
        one.followers = (one.followers * percent + 50 * self.has("followers rounded to nearest")) // 100
        one.back = max(self.turn + turns, one.back if self.has("longer period stays") else 0)
        self.leave_movies(one)
        self.drop_actors(one)
        if self.has("idle lawyer loses its client"):
            self.drop_clients(one)

    def drop_actors(self, agent):
        for name in agent.actors:
            self.characters[name].agent = None
        agent.actors = []

    def drop_clients(self, lawyer):
        for one in self.get_clients(lawyer):
            one.lawyer = None

    def leave_movies(self, actor, *, keeps_role=False):
        for movie in self.movies:
            before = len(movie.candidates + movie.cast)
            movie.candidates = [one for one in movie.candidates if one is not actor]
            if (movie.stage == 2 or self.has("leaves after filming too")) and not keeps_role:
                movie.cast = [one for one in movie.cast if one is not actor]
            actor.was_dropped |= len(movie.candidates + movie.cast) < before

    def is_doomed(self, one):
        least = self.number("eliminated at 15") if self.has("eliminated at 15") else self.number("eliminated under 14")
        is_forgotten = one.type != "rat" and one.followers < self.number("followers never eliminate")
        return one.reputation < least or one.balance <= 0 or is_forgotten

    def forget_actor(self, agent, name):
        if name in self.characters or not self.has("agent lists an eliminated actor"):
            super().forget_actor(agent, name)

    def remove(self, one):
        super().remove(one)
        if not self.has("parties stay bound"):
            self.drop_clients(one)
        if not self.has("lawsuits outlive"):
            self.lawsuits = [suit for suit in self.lawsuits if suit[1] is not one]
        if not self.has("auditions outlive"):
            self.leave_movies(one)
        for movie in () if self.has("eliminated actors count") else self.movies:
            movie.cast = [other for other in movie.cast if other is not one]
