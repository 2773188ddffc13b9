# %% [raw]
# tables = ["watermelon-2.0"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "C(T), for leaves given as lists of class counts." = "计算 C(T)；每个叶结点用各类的样本数表示。"
# "the root alone" = "只有根结点"
# "one question: navel" = "只按脐部划分一次"
# "{len(large.path)} subtrees, from {deep.n_leaves} leaves down to 1" = "共 {len(large.path)} 棵子树，叶结点从 {deep.n_leaves} 个减到 1 个"
# "{by_folds.n_leaves} leaves, accuracy {held_out:.1%}" = "{by_folds.n_leaves} 个叶结点，精度 {held_out:.1%}"

# %% [markdown] tags=["en"]
r"""
# 07 · Cost-complexity pruning

A further split never makes a tree fit its training rows worse, and usually makes it fit better. Suppose that you had to pay for
each leaf. Which ones would be worth the price?

After this lesson you can:

- work out a tree's cost $C(T)$, and its total $C_\alpha(T)$ once leaves have a price;
- find the weakest link, and cut a tree down to a short sequence of subtrees;
- choose one of them, by a score that is fit for the job.
"""

# %% [markdown] tags=["zh"]
r"""
# 07 · 代价复杂度剪枝

多做一次划分，树对训练集的拟合不会变差，通常还会更好。假如每个叶结点都要花钱买，哪些才值得买？

学完本课，你能：

- 计算一棵树的损失 $C(T)$，以及给叶结点计价后的总损失 $C_\alpha(T)$；
- 找出最弱的结点，把一棵树逐步剪成一个子树序列；
- 用合适的指标从序列中选出一棵。
"""

# %%
import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. What a tree costs

We return to the unpruned watermelon tree of lesson 06, Zhou's figure 4.5. As before, `force=` settles
the tie between color and navel at the root the way that the book does.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 一棵树的损失

仍然用第 06 课那棵未剪枝的树，即西瓜书的图 4.5。根结点上“色泽”与“脐部”并列，和上一课一样，用 `force=` 取书上的选法。
"""

# %%
train = dt.load("watermelon-2.0-train")
validation = dt.load("watermelon-2.0-validation")
full = dt.grow(train, force={(): "navel"})
full

# %% [markdown] tags=["en"]
r"""
First we need one number for how badly a tree $T$ fits. A leaf $t$ holds $N_t$ training rows, and its entropy
$\mathrm{Ent}(t)$ is the doubt that remains about each of them. Add this up over the leaves to
get the tree's **cost**:

$$C(T) = \sum_{\text{leaves } t} N_t \, \mathrm{Ent}(t)$$

A pure leaf costs nothing, and a large mixed leaf costs a lot. A tree grown by Gini uses Gini here in
place of entropy.
"""

# %% [markdown] tags=["zh"]
r"""
先得用一个数来衡量树 $T$ 拟合得有多差。设叶结点 $t$ 有 $N_t$ 个训练样本，信息熵为 $\mathrm{Ent}(t)$，也就是说，其中每个样本的类别还剩这么多比特的不确定性。对所有叶结点求和，就是这棵树的**损失**（cost）：

$$C(T) = \sum_{\text{叶结点 } t} N_t \, \mathrm{Ent}(t)$$

标题里的“代价”指的就是它，李航书中称为“预测误差”。纯的叶结点损失为 0，又大又杂的叶结点损失最大。如果树是按基尼指数生成的，就把信息熵换成基尼值。
"""


# %%
def cost(leaves):
    """C(T), for leaves given as lists of class counts."""
    return sum(sum(counts) * dt.entropy(counts) for counts in leaves)


print(f"{cost([[5, 5]]):.3f}")  # the root alone
print(f"{cost([[3, 1], [2, 2], [0, 2]]):.3f}")  # one question: navel

# %% tags=["claims"]
assert full.root.counts.tolist() == [5, 5]
assert [n.counts.tolist() for n in full.children(full.root)] == [[3, 1], [2, 2], [0, 2]]
assert round(dt.entropy([3, 1]), 4) == 0.8113
assert full.n_leaves == 11 and all(n.cost == 0 for n in full.walk() if n.is_leaf)
assert sum(n.weight == 0 for n in full.walk()) == 3
stump_cost = cost([[3, 1], [2, 2], [0, 2]])
assert [round(stump_cost + 3 * a, 3) for a in (0, 1, 2, 1.5)] == [7.245, 10.245, 13.245, 11.745]
assert [cost([[5, 5]]) + a for a in (0, 1, 2)] == [10, 11, 12]

# %% [markdown] tags=["en"]
r"""
The root alone costs $10 \times 1 = 10$. One question brings that down to
$4 \times 0.8113 + 4 \times 1 + 2 \times 0 = 7.245$. The full tree has only pure leaves, and costs 0.
By cost alone, the overfitted tree wins.

## 2. A price for each leaf

So we charge for size. Write $\lvert T \rvert$ for the number of leaves, the tree's **complexity**, and
let each leaf cost $\alpha \ge 0$. The **total** is

$$C_\alpha(T) = C(T) + \alpha \, \lvert T \rvert$$

**Cost-complexity pruning** is a kind of post-pruning: it cuts the full tree back to the one with the lowest total. Every leaf is charged,
even the three in our tree that no training melon reaches.
"""

# %% [markdown] tags=["zh"]
r"""
只有根结点时，损失是 $10 \times 1 = 10$；划分一次，降到 $4 \times 0.8113 + 4 \times 1 + 2 \times 0 = 7.245$；完整的树没有不纯的叶结点，损失为 0。只看损失，赢的正是那棵过拟合的树。

## 2. 给叶结点标价

那就对树的规模收费。用叶结点的个数 $\lvert T \rvert$ 表示树的**复杂度**（complexity），每个叶结点的价格为 $\alpha \ge 0$，得到**总损失**：

$$C_\alpha(T) = C(T) + \alpha \, \lvert T \rvert$$

**代价复杂度剪枝**（cost-complexity pruning）也是一种后剪枝，它要找的就是剪枝后总损失最小的那棵树。每个叶结点都要计费，图中那三个没有训练样本的空叶结点也不例外。
"""

# %% [markdown] tags=["en"]
r"""
| tree | $C(T)$ | leaves | total at $\alpha = 0$ | at $\alpha = 1$ | at $\alpha = 2$ |
|:--|--:|--:|--:|--:|--:|
| full | 0 | 11 | **0** | 11 | 22 |
| one question | 7.245 | 3 | 7.245 | **10.245** | 13.245 |
| root alone | 10 | 1 | 10 | 11 | **12** |

When leaves are free, the full tree is the best of these three. When they are expensive, the root alone is, and in between
the single question. But there are other ways to
prune, and a large tree has far too many to try. We need a shortcut.
"""

# %% [markdown] tags=["zh"]
r"""
| 树 | $C(T)$ | 叶结点数 | $\alpha = 0$ 时的总损失 | $\alpha = 1$ 时 | $\alpha = 2$ 时 |
|:--|--:|--:|--:|--:|--:|
| 完整的树 | 0 | 11 | **0** | 11 | 22 |
| 只划分一次 | 7.245 | 3 | 7.245 | **10.245** | 13.245 |
| 只有根结点 | 10 | 1 | 10 | 11 | **12** |

在这三棵树里，叶结点免费时大树占优，叶结点很贵时只留根结点最划算，价格居中时则是只划分一次最好。不过这只是三种剪法；树一大，剪法多得根本试不完，得找一条捷径。
"""

# %% [markdown] tags=["en"]
r"""
## 3. The price at which a branch stops paying

Take one node $t$ that has a split, and call the subtree that hangs from it $T_t$. Cutting there changes
nothing elsewhere, so we need only compare two things:

- keep the subtree, and pay $C(T_t) + \alpha \, \lvert T_t \rvert$;
- make $t$ one leaf, and pay $C(t) + \alpha$.

Cutting is at least as good when
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 涨到什么价，分支就不划算了

任取一个内部结点 $t$，把以它为根的子树记作 $T_t$。在这里剪枝不影响树的其他部分，所以只需比较两笔账：

- 保留子树，要付 $C(T_t) + \alpha \, \lvert T_t \rvert$；
- 把 $t$ 变成一个叶结点，要付 $C(t) + \alpha$。

剪掉不吃亏的条件是
"""

# %% [markdown] tags=["en", "zh"]
r"""
$$
\begin{aligned}
C(t) + \alpha &\le C(T_t) + \alpha \, \lvert T_t \rvert \\[4pt]
C(t) - C(T_t) &\le \alpha \, \bigl(\lvert T_t \rvert - 1\bigr) \\[4pt]
\frac{C(t) - C(T_t)}{\lvert T_t \rvert - 1} &\le \alpha
\end{aligned}
$$
"""

# %% [markdown] tags=["en"]
r"""
The fraction in the last line is **the node's α** (Li Hang's $g(t)$): the cost that its subtree saves, for each leaf that
it adds. We divide by $\lvert T_t \rvert - 1$ because one leaf remains after the cut.

Try the node that asks about stem. It holds 2 good and 2 bad melons, so $C(t) = 4 \times 1 = 4$. Its
subtree has 7 leaves, and costs 0. Its α is $(4 - 0)/(7 - 1) = 0.667$. Here are all five nodes:

| node | $C(t)$ | $C(T_t)$ | leaves | α |
|:--|--:|--:|--:|--:|
| stem | 4 | 0 | 7 | **0.667** |
| color, under stem | 2.755 | 0 | 5 | 0.689 |
| texture | 2 | 0 | 3 | 1 |
| navel, the root | 10 | 0 | 11 | 1 |
| color, under sunken | 3.245 | 0 | 3 | 1.623 |
"""

# %% [markdown] tags=["zh"]
r"""
最后一行的左边称为**该结点的 α**，李航书中记作 $g(t)$。它的意思是：这棵子树平均每多用一个叶结点，省下了多少损失。分母要减 1，是因为剪掉之后还留着一个叶结点。

以“根蒂”结点为例。它含好瓜、坏瓜各 2 个，$C(t) = 4 \times 1 = 4$；它的子树有 7 个叶结点，损失为 0。所以它的 α 是 $(4 - 0)/(7 - 1) = 0.667$。五个内部结点都算出来：

| 结点 | $C(t)$ | $C(T_t)$ | 叶结点数 | α |
|:--|--:|--:|--:|--:|
| 根蒂 | 4 | 0 | 7 | **0.667** |
| “根蒂”下的色泽 | 2.755 | 0 | 5 | 0.689 |
| 纹理 | 2 | 0 | 3 | 1 |
| 脐部（根结点） | 10 | 0 | 11 | 1 |
| “凹陷”下的色泽 | 3.245 | 0 | 3 | 1.623 |
"""

# %% tags=["claims"]
from dtviz.core.pruning.weakest_links import links_of


def links(tree):
    found = sorted((x for x in links_of(tree).values() if x.leaves > 1), key=lambda x: x.alpha)
    return [
        (x.node.split.name, round(x.node.cost, 3), x.subtree_cost, x.leaves, round(x.alpha, 3))
        for x in found
    ]


assert links(full) == [
    ("stem", 4, 0, 7, 0.667),
    ("color", 2.755, 0, 5, 0.689),
    ("texture", 2, 0, 3, 1),
    ("navel", 10, 0, 11, 1),
    ("color", 3.245, 0, 3, 1.623),
]

# %% [markdown] tags=["en"]
r"""
## 4. Cut the weakest link

Let the price rise from 0. The first branch to stop paying is the one with the smallest α, the
**weakest link**. It need not be the deepest. That gives the algorithm:

1. Start with the full tree, $T_0$.
2. Work out the α of every node that has a split, and cut the smallest (all of them, if they tie).
3. Call the result the next tree, $T_1, T_2, \dots$, and repeat step 2 until only the root is left.

A number under the $T$ counts the cuts made so far; the letter in $T_t$ names a node.

**Predict.** The figure starts just after the first cut. Its validation scores, and the subtree marked as chosen, can wait until section 6.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 每次剪掉最弱的结点

让价格从 0 慢慢上涨，最先变得不划算的，是 α 最小的那个结点，称为**最弱连接**（weakest link），简称最弱的结点。它不一定是最深的。于是得到算法：

1. 从完整的树 $T_0$ 开始；
2. 算出每个内部结点的 α，剪掉最小的那个（并列就一起剪）；
3. 把剪出来的树依次记作 $T_1, T_2, \dots$，重复第 2 步，直到只剩根结点。

注意，$T_1$ 的下标是已经剪了几次，而 $T_t$ 的下标指的是结点。

**先猜一猜。** 图中刚刚剪完第一次。其中的验证集精度和“选中”的子树，留到第 6 节再讲。
"""

# %%
pruning = dt.prune(full, "cost-complexity", validation)
dt.guess("07/next-cut", dt.explore(pruning, step=1))

# %% tags=["claims"]
assert links(pruning.subtree(1)) == [("navel", 10, 4, 5, 1.5), ("color", 3.245, 0, 3, 1.623)]
assert pruning.path["leaves"].tolist() == [11, 5, 1] and pruning.path["cost"].tolist() == [0, 4, 10]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The root goes next, but at 1.5, not at the 1 in our table. The first cut changed its subtree, which now costs 4
and has 5 leaves: $(10 - 4)/(5 - 1) = 1.5$. That is still under color's 1.623, so the rest of the tree
goes in one cut.

After each cut, work out α again for the nodes above it.

</details>

The result is a sequence of trees, each inside the one before.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

轮到根结点，但它的 α 已经不是表里的 1，而是 1.5。第一次剪枝改变了它的子树，现在损失为 4，有 5 个叶结点：$(10 - 4)/(5 - 1) = 1.5$。这仍小于“色泽”的 1.623，所以剩下的部分被一次剪光。

每剪一次，都要重新计算它上方各结点的 α。

</details>

这样就得到一个层层嵌套的子树序列。
"""

# %% [markdown] tags=["en"]
r"""
## 5. Every subtree is a line

Fix a tree and let α vary. Then $C(T) + \alpha \, \lvert T \rvert$ is a straight line, which starts at
the tree's cost and whose slope is its number of leaves. Large trees start low and climb fast. At each α
the lowest line wins, and the lowest pieces together form the **lower envelope**.

**Predict.** Our sequence gives three lines. After your guess, move α from 0 to 2. How many times does the best tree change, and where?
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 每棵子树都是一条直线

固定一棵树，让 α 变化，$C(T) + \alpha \, \lvert T \rvert$ 就是一条直线：截距是损失，斜率是叶结点数。大树起点低，但涨得快。对每个 α，哪条线最低，哪棵树就最优；把最低的各段连起来，叫作**下包络线**（lower envelope）。

**先猜一猜。** 序列里的三棵树对应三条直线。猜完之后，把 α 从 0 拖到 2，看看最优的树换了几次，在哪里换。
"""

# %%
dt.guess("07/between-corners", dt.explore(dt.scenes.cost_lines(pruning)))

# %% tags=["claims"]
from itertools import combinations

splits = [step.node.id for step in full.steps]
every = [full.cut(ids) for n in range(6) for ids in combinations(splits, n)]
for price in (k / 24 for k in range(60)):
    totals = [links_of(t)[0].subtree_cost + price * t.n_leaves for t in [pruning.at(price), *every]]
    assert totals[0] <= min(totals) + 1e-9
assert pruning.path["alpha"].round(3).tolist() == [0, 0.667, 1.5] and 10 + 1.5 == 11.5
assert {pruning.at(k / 10).n_leaves for k in range(7, 15)} == {5} and 4 + 5 < 0 + 11 == 10 + 1

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The best tree changes twice. $11\alpha = 4 + 5\alpha$ at $\alpha = 0.667$, and $4 + 5\alpha = 10 + \alpha$ at $\alpha = 1.5$.
The corners of the envelope are exactly the α of the two cuts. Between corners, moving α changes the total
but not the tree.

</details>

What about the prunings that are not in the sequence? Breiman and his colleagues, who invented CART,
proved that none of them ever dips below the envelope. Take our one-question tree: its line is nearest to the envelope at
$\alpha = 1.5$, and even there it pays 11.745 against 11.5. That is the shortcut: only the sequence matters.

## 6. Choosing one

So far only the training rows have spoken. They give a shortlist, but cannot say which α is right. For
that, find each subtree's accuracy on the validation rows (`validation_score`) and take the best, the smaller on a tie.
`path` lists the subtrees, each with the α from which it takes over.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

最优的树换两次。由 $11\alpha = 4 + 5\alpha$ 得 $\alpha = 0.667$，由 $4 + 5\alpha = 10 + \alpha$ 得 $\alpha = 1.5$。下包络线的两个折点，恰好就是两次剪枝的 α。在两个折点之间，α 只改变总损失，不改变最优的树。

</details>

那些不在序列里的剪法呢？CART 的提出者 Breiman 等人证明过，它们的直线都不会落到下包络线之下。比如只划分一次的那棵树，在 $\alpha = 1.5$ 时离得最近，总损失也有 11.745，仍高于 11.5。这就是我们要的捷径：只看这个序列就够了。

## 6. 从序列中选一棵

到现在为止只用了训练集。它给出了候选名单，却说不出 α 该取多少。这件事交给验证集：算出每棵子树的验证集精度（“验证集得分”一列），取最高的；持平时取较小的树。`path` 还列出了每棵树从哪个 α 起成为最优，以及它的叶结点数和损失。
"""

# %%
pruning.path[["alpha", "leaves", "cost", "validation_score"]].round(3)

# %% [markdown] tags=["en"]
r"""
$T_1$ wins with 4 of 7, and is what `pruning.tree` holds. Reduced-error pruning reached 5 of 7, but it
could consult those same melons at every node. Here they make one choice among three trees, which gives
them less chance to reward luck.

Now a real tree: the overfitted one from lesson 06. CART grew it, so its cost uses Gini. (As there, credit-g only shows overfitting, and
says nothing about borrowers.)
"""

# %% [markdown] tags=["zh"]
r"""
$T_1$ 胜出，7 个中分对 4 个，`pruning.tree` 就是它。上一课的后剪枝能对 5 个，但那是在每个结点上都问了一遍这几个瓜；这里验证集只做一次三选一，碰运气的机会少得多。

再来看一棵大树，就是第 06 课那棵过拟合的树。它由 CART 生成，所以损失按基尼值计算。（同样，credit-g 只用来演示过拟合，不说明借款人的任何情况。）
"""

# %%
credit_train, credit_validation = dt.holdout(dt.load("credit-g"), share=0.3, seed=0)
deep = dt.grow(credit_train, method="cart")
large = dt.prune(deep, "cost-complexity", credit_validation)
print(f"{len(large.path)} subtrees, from {deep.n_leaves} leaves down to 1")

# %% [markdown] tags=["en"]
r"""
**Predict.** The figure is that of section 5, for this tree. The α axis is now logarithmic, to spread out the many
early cuts, so the straight lines look bent. The tree is too large to draw, so each node is a bar, dimmed once it is cut away.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 下面为这棵大树画出第 5 节那样的图。为了把前面密集的剪枝分开，横轴改用了对数刻度，所以直线看起来是弯的。树太大画不下，每个结点用一个色块表示，被剪掉的会变淡。
"""

# %%
dt.guess("07/leaves-kept", dt.explore(dt.scenes.cost_lines(large)))

# %% tags=["claims"]
assert pruning.chosen == 1 and pruning.tree.score(validation) == 4 / 7
assert dt.prune(full, "reduced-error", validation).tree.score(validation) == 5 / 7
assert (deep.n_leaves, large.tree.n_leaves, len(large.path)) == (136, 5, 55)
assert large.scores[[0, large.chosen, -1]].round(3).tolist() == [0.667, 0.73, 0.7]
assert large.path["alpha"][[large.chosen, large.chosen + 1]].round(3).tolist() == [5.557, 7.965]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Only 5 leaves are kept, for α from 5.557 to 7.965. They score 73.0%, against 66.7% for the full tree and 70.0% for the
root alone. Too low a price overfits, and too high a price underfits.

This 73.0% is the best of 55 tries on the same rows, so it is a tuned score, not a test score.

</details>

If you cannot spare rows for validation, use **cross-validation**. Deal the training rows into 5 parts.
Grow a tree on 4 parts, prune it at each α, and score it on the fifth. Give every part a turn, and take
the α that does best overall. `dt.prune` does this when it gets no validation rows.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

只留 5 个叶结点，对应的 α 在 5.557 到 7.965 之间。它的验证集精度是 73.0%，而完整的树是 66.7%，只留根结点是 70.0%。定价太低会过拟合，太高又会欠拟合。

不过，73.0% 是在同一批样本上从 55 棵树里挑出来的最好成绩，不能当作测试成绩。

</details>

样本不多、舍不得留出验证集时，可以用**交叉验证**（cross-validation）：把训练集分成 5 份，用其中 4 份生成树，按各个 α 剪枝，在剩下的 1 份上算精度；5 份轮流一遍，取总成绩最好的 α。不给验证集时，`dt.prune` 就是这样做的。
"""

# %%
by_folds = dt.prune(deep, "cost-complexity").tree
held_out = by_folds.score(credit_validation)
print(f"{by_folds.n_leaves} leaves, accuracy {held_out:.1%}")

# %% tags=["claims"]
assert (by_folds.n_leaves, round(held_out, 3)) == (10, 0.707)
assert deep.root.counts.max() / deep.root.weight == 0.7

# %% [markdown] tags=["en"]
r"""
This time the 300 held-out rows chose nothing, so 70.7% is an honest test score. It is also barely above the root's 70.0%:
on this table, one tree does little better than calling every loan good.

## The trap

**Choosing the subtree by $C(T)$ on the validation rows.** It sounds right: send the validation rows down
each subtree, work out each leaf's entropy from them, and take the lowest cost (`validation_cost`). Look at what it picks.
"""

# %% [markdown] tags=["zh"]
r"""
这一次，留出的 300 个样本没有参与任何选择，所以 70.7% 是可信的测试成绩。它比只留根结点的 70.0% 高不了多少：在这个数据集上，单棵树只比“一律判为好”略强。

## 常见误区

**用验证集上的 $C(T)$ 来挑选子树。** 听起来很合理：让验证样本落到各个叶结点，用它们算出信息熵和损失（“验证集损失”一列），再取损失最小的树。看看它会选谁。
"""

# %%
pruning.path[["leaves", "validation_score", "validation_cost"]].round(3)

# %% tags=["claims"]
for record in (pruning, large):
    assert (record.path["validation_cost"].diff().dropna() > -1e-9).all()
    assert record.path["validation_cost"].idxmin() == 0
assert validation.loc[[8, 9], "texture"].nunique() == 2 == validation.loc[[8, 9], "good"].nunique()
assert (full.predict(validation) != validation["good"])[[8, 9]].all()

# %% [markdown] tags=["en"]
r"""
It picks the full tree, and it can never prefer a smaller one. Splitting a leaf's rows $D$ on a column $a$ lowers $C(T)$ by

$$\lvert D \rvert \, \mathrm{Ent}(D) - \sum_v \lvert D^v \rvert \, \mathrm{Ent}(D^v) = \lvert D \rvert \times \mathrm{Gain}(D, a),$$

and lesson 02 showed that gain is never negative, on *any* rows.

The flaw is that entropy asks whether the rows in a leaf agree with each other, not whether the leaf's
answer is right. Melons 8 and 9 each land alone in a leaf of the full tree. Both are misclassified, and
both cost 0. So build the sequence by cost, and choose from it by accuracy.

## Exercises

**1.** Work out an α by hand. Take care: this tree's leaves are not all pure, so its cost is not 0.
"""

# %% [markdown] tags=["zh"]
r"""
它选了完整的树，而且它永远不会认为小树更好。设某个叶结点的样本集为 $D$，按属性 $a$ 划分它，$C(T)$ 的减少量是

$$\lvert D \rvert \, \mathrm{Ent}(D) - \sum_v \lvert D^v \rvert \, \mathrm{Ent}(D^v) = \lvert D \rvert \times \mathrm{Gain}(D, a)$$

而第 02 课讲过，**不论用哪批样本**，信息增益都不会是负数。

毛病在于，信息熵只关心叶结点里的样本彼此是否同类，不关心叶结点的标记对不对。在完整的树里，编号 8 和 9 各自独占一个叶结点，两个都分错了，损失却都是 0。所以，生成序列看损失，挑选子树看精度。

## 练习

**1.** 手算一个 α。注意，这棵树的叶结点并不都是纯的，所以它的损失不是 0。
"""

# %%
dt.exercise("alpha", seed=1)

# %% [markdown] tags=["en"]
r"""
**2.** Now find a whole sequence: cut weakest links until only the root is left. Allow about 15 minutes.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再求出完整的子树序列：反复剪掉最弱连接，直到只剩根结点。大约需要 15 分钟。
"""

# %%
dt.exercise("weakest-links", seed=1)

# %% [markdown] tags=["en"]
r"""
**3.** Turn section 3 into a function. It gets a node's cost as a leaf, its subtree's cost and its
subtree's number of leaves, and returns the node's α.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 把第 3 节的公式写成函数：已知结点作为叶结点的损失、子树的损失和子树的叶结点数，返回该结点的 α。
"""

# %%
dt.exercise("write-alpha")


# %%
def my_alpha(leaf_cost, subtree_cost, leaves):
    return ...  # replace this line with your code


dt.exercise("write-alpha").check(my_alpha)

# %% [markdown] tags=["en"]
r"""
**4.** Do what the α slider does. Given each subtree's cost and number of leaves, find the best one at a
price `alpha`. Think about what happens at a corner of the envelope.
"""

# %% [markdown] tags=["zh"]
r"""
**4.** 自己实现 α 滑块做的事：已知各子树的损失和叶结点数，找出价格为 `alpha` 时最优的那一棵。想一想，恰好落在下包络线的折点上该怎么办。
"""

# %%
dt.exercise("write-best-subtree")


# %%
def my_best_subtree(costs, leaves, alpha):
    return ...  # replace this line with your code


dt.exercise("write-best-subtree").check(my_best_subtree)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(7)

# %% tags=["claims"]
assert [saved / (n - 1) for saved, n in [(6, 5), (2, 2), (9, 4), (14, 8)]] == [1.5, 2, 3, 2]
for record in (pruning, large):
    assert (record.path["leaves"].diff().dropna() < 0).all()
    assert (record.path["cost"].diff().dropna() > 0).all()

# %% [markdown] tags=["en"]
r"""
## Summary

- $C(T)$ measures misfit, and $C_\alpha(T) = C(T) + \alpha \, \lvert T \rvert$ adds a price for each leaf.
- A node's α is the cost that its subtree saves for each leaf that it adds. The smallest is the weakest link. A cut changes the α of the nodes above it.
- Cutting weakest links gives $T_0, T_1, \dots$ down to the root. For every α, one of these is best.
- Choose among them by validation accuracy or cross-validation. $C(T)$, worked out afresh on the validation rows, never prefers a smaller tree.

## In the books

Li Hang, *Statistical Learning Methods*: section 5.4 for $C_\alpha(T)$, where a leaf's entropy is written
$H_t(T)$, and section 5.5.2 for $g(t)$ and the sequence. Zhou's chapter 4 does not cover this method; only
the tree is his. In scikit-learn, `ccp_alpha` is our α divided by the number of training rows.

Li Hang's section 5.5.2 chooses the subtree with the least squared error or Gini index on the validation rows. Squared error
compares each row with its leaf's answer, and is sound. Gini, if it is worked out from the validation rows alone, falls into the
trap above. In an exam on his book, give his rule; with real data, choose by accuracy.

The credit-g trees asked questions about numbers. Next we see how a tree chooses their thresholds.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- $C(T)$ 衡量拟合得有多差；$C_\alpha(T) = C(T) + \alpha \, \lvert T \rvert$ 再加上为叶结点付出的费用。
- 结点的 α 是它的子树平均每多一个叶结点省下的损失，α 最小的就是最弱连接。每剪一次，它上方各结点的 α 都要重算。
- 反复剪掉最弱连接，得到 $T_0, T_1, \dots$，直到只剩根结点。不论 α 取多少，其中总有一棵是最优的。
- 挑选子树要靠验证集精度或交叉验证；在验证集上重新计算的 $C(T)$ 永远不会偏向较小的树。

## 对照教材

李航《统计学习方法》5.4 节讲 $C_\alpha(T)$（书中称为损失函数，叶结点的熵记作 $H_t(T)$），5.5.2 节讲 $g(t)$ 和子树序列。周志华《机器学习》第 4 章没有讲这种方法，本课只是借用了书中的树。scikit-learn 的 `ccp_alpha` 等于这里的 α 除以训练样本数。

李航 5.5.2 节的选法是：取验证集上平方误差或基尼指数最小的子树。平方误差比较的是样本与叶结点的输出，没有问题；基尼指数如果只用验证样本来算，就会落入上面的误区。考试以这本书为准时，按书上的说法作答；处理实际数据时，请按精度来选。

credit-g 的树里有不少针对数值的提问。下一课就来看，决策树怎样为连续属性找到划分点。
"""
